"""Which country a text speaks of. Many terms mean one thing there and another elsewhere."""

import re
from collections import Counter

from plainly.core.tasks import Country

NAMES: dict[str, str] = {"uk": "the UK", "ie": "Ireland", "us": "the US", "ca": "Canada", "au": "Australia"}

_NAMED: dict[Country, str] = {
    "uk": r"U\.?K|United Kingdom|Britain|British(?! Columbia)|England|Scotland|Scottish|(?<!South )Wales|"
    r"Northern Ireland",
    "ie": r"(?<!Northern )Ireland|Irish|Dublin",
    "us": r"U\.S|USA?|United States|Americans?",
    "ca": r"Canada|Canadians?|Ontario|Quebec|Alberta|British Columbia",
    "au": r"Australia|Australians?|New South Wales|Queensland",
}
# A page names other countries too, but its money, addresses and offices are its own.
_OWN: dict[Country, str] = {
    "uk": r"(?i:gov\.uk|nhs\.uk|gov\.scot|council tax)|HMRC|DWP|NHS|DVLA|National Insurance|Universal Credit",
    "ie": r"(?i:gov\.ie|citizensinformation)|HSE\.ie|PRSI|PPSN?|Intreo|Garda|Department of Social Protection",
    "us": r"(?i:[a-z]+\.gov(?!\.\w))|IRS|USCIS|SSA|SSN|FDA|CDC|OSHA|Medicaid|Congress|ZIP [Cc]ode|U\.S\.C|Form 1040",
    "ca": r"(?i:canada\.ca|gc\.ca)|CRA|IRCC|Service Canada|Social Insurance Number|RRSP",
    "au": r"(?i:gov\.au|tax file number)|ATO|Centrelink|myGov|NDIS|ABN",
}
_MONEY: dict[Country, str] = {"uk": "£", "ie": "€"}
_ENOUGH = 2


def _signs(patterns: dict[Country, str]) -> re.Pattern[str]:
    return re.compile(r"\b(?:" + "|".join(f"(?P<{country}>{signs})" for country, signs in patterns.items()) + r")\b")


_NAMED_SIGNS, _OWN_SIGNS = _signs(_NAMED), _signs(_OWN)


def _counted(signs: re.Pattern[str], text: str) -> Counter[Country]:
    return Counter(country for sign in signs.finditer(text) for country in _NAMED if sign[country])


def mentioned(text: str) -> frozenset[str]:
    return frozenset(_counted(_NAMED_SIGNS, text))


def country_of(text: str) -> Country | None:
    """None unless one country has twice the evidence of the next."""
    own = _counted(_OWN_SIGNS, text) + Counter({country: text.count(sign) for country, sign in _MONEY.items()})
    ranked = (_counted(_NAMED_SIGNS, text) + own + own).most_common(2)
    rival = ranked[1][1] if len(ranked) > 1 else 0
    return ranked[0][0] if ranked and ranked[0][1] >= max(_ENOUGH, 2 * rival) else None
