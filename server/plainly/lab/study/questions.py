"""What raters are asked. The keys are stored in study files and name the columns of exports."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Scale:
    key: str
    question: str
    answers: dict[int, str]


@dataclass(frozen=True)
class Background:
    key: str
    question: str
    answers: dict[str, str]
    """Empty for an answer in the rater's own words."""


SCALES = (
    Scale(
        "simplicity",
        "Is the second text easier or harder to read than the first?",
        {2: "Much easier", 1: "A bit easier", 0: "About the same", -1: "A bit harder", -2: "Much harder"},
    ),
    Scale(
        "meaning",
        "Do the two texts mean the same?",
        {5: "The same", 4: "Nearly the same", 3: "Partly the same", 2: "Mostly different", 1: "Not the same at all"},
    ),
    Scale(
        "grammar",
        "Does the second text have mistakes in its English?",
        {5: "No mistakes", 4: "One small mistake", 3: "A few mistakes", 2: "Many mistakes", 1: "It makes no sense"},
    ),
)

BACKGROUND = (
    Background(
        "english",
        "How well do you read English?",
        {
            "first": "It is my first language",
            "advanced": "Very well",
            "intermediate": "Quite well",
            "beginner": "A little",
        },
    ),
    Background("first_language", "What is your first language?", {}),
    Background(
        "reading_difficulty",
        "Do you have a condition that makes reading hard, such as dyslexia?",
        {"yes": "Yes", "no": "No"},
    ),
    Background(
        "age",
        "How old are you?",
        {"under 18": "Under 18", "18 to 39": "18 to 39", "40 to 64": "40 to 64", "65 or over": "65 or over"},
    ),
    Background("writer", "Do you write or edit text as part of your job?", {"yes": "Yes", "no": "No"}),
)

MAX_ANSWER = 100
MAX_COMMENT = 2000
