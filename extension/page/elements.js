/**
 * What each element means for the text inside it. The server reads this file too, so the value must stay JSON.
 *
 * A row's `effect` is one of:
 * - unseen: not read, and the sentence carries on past it. A symbol is unseen, and reading aids leave it alone.
 * - unread: not read, and it ends the block, so that the words on each side are not joined.
 * - locked: read, so that the sentence around it makes sense, and never changed.
 * - emphasis, term: the role of its runs.
 * - paragraph, item, cell, heading, label, quotation: it is a block of this kind. Of two kinds the later row wins,
 *   and all that is inside a quotation is a quotation.
 *
 * A row with `when` holds only "among answers", which is after a heading that matches `patterns.answersHeading`, or
 * "with a change link" inside it, whose text matches `patterns.changeLink`. Patterns ignore case.
 */
// prettier-ignore
export default {
  "rows": [
    { "effect": "unseen", "selector": "head, title, script, style, noscript, noembed, noframes, template, datalist",
      "why": "Not text" },
    { "effect": "unseen", "selector": "img, svg, [role=img], wbr, rt, rp, input[type=hidden i]",
      "why": "Pictures and hints that sit inside a sentence" },
    { "effect": "unseen", "selector": ".sr-only, .usa-sr-only, [class*=visually-hidden], .visuallyhidden",
      "why": "Asides for screen readers, which are no part of the sentence" },
    { "effect": "unseen", "selector": "plainly-label, plainly-card, plainly-facts, plainly-text",
      "why": "Our own" },
    { "effect": "symbol", "selector": "[class*=material-icons], [class*=material-symbols], .glyphicon",
      "why": "An icon font draws a word such as \"home\" as a picture" },
    { "effect": "symbol", "selector": "i.icon, span.icon, i.fa, span.fa, i.fas, span.fas, i.far, i.fab",
      "why": "The same, by class names that other elements use for other things" },

    { "effect": "unread", "selector": "input, textarea, select, option, output, [role=listbox]",
      "why": "What the reader types or picks, and what a form submits or works out from it" },
    { "effect": "unread",
      "selector": "[contenteditable]:not([contenteditable=false i]), [role=textbox], [role=searchbox], [role=combobox]",
      "why": "Editors" },
    { "effect": "unread", "selector": "nav, menu, [role=navigation], [role=menu], [role=menubar], [role=tablist], [role=toolbar]",
      "why": "Laid out to fit exactly, and known to readers by its words" },
    { "effect": "unread", "selector": "pre, xmp, canvas, video, audio, object, embed",
      "why": "Not prose" },
    { "effect": "unread", "selector": "[data-plainly=off i]",
      "why": "The site said so" },

    { "effect": "unread", "selector": "[class*=summary-list__value], .cya-answer, .review-row, .form-review-panel-page",
      "why": "The reader's own answers, as the design systems of GOV.UK, the NHS and VA.gov show them" },
    { "effect": "unread", "selector": "dl, tr", "when": "with a change link",
      "why": "What the reader may change is their own answer" },
    { "effect": "unread", "selector": "dl, tr, blockquote, .usa-summary-box, .usa-list, .usa-card__body",
      "when": "among answers",
      "why": "Summaries of the reader's answers, plain or in the U.S. Web Design System" },
    { "effect": "unread", "selector": "li, h3 + p, h4 + p, h5 + p, h6 + p, label + p, p:has(> b, > strong)",
      "when": "among answers",
      "why": "An answer beside or under its question" },

    { "effect": "locked", "selector": "a[href], [role=link], button, [role=button], [role=tab]",
      "why": "Other pages and people refer to these by name" },
    { "effect": "locked",
      "selector": "code, kbd, samp, var, tt, [role=code], math, [role=math], mjx-container, .katex, .MathJax, sup, sub",
      "why": "Notation" },
    { "effect": "locked", "selector": "abbr, time, data, address, cite, q, dfn, del, s",
      "why": "Names, values, quotations, defined terms and words struck out" },
    { "effect": "locked", "selector": "[translate=no i]:not(html, body), .notranslate:not(html, body)",
      "why": "Exact words. On the root these marks only keep translators from breaking a framework" },
    { "effect": "locked", "selector": "span[aria-hidden=true], i[aria-hidden=true]",
      "why": "Decoration, or a copy of words that a screen reader gets elsewhere" },

    { "effect": "emphasis", "selector": "b, strong, em, i, mark, u",
      "why": "It must stay around the words that it belongs to" },
    { "effect": "term", "selector": "dfn",
      "why": "The page defines this term, so it stays for the rest of the page" },

    { "effect": "item", "selector": "li",
      "why": "It may complete a lead-in" },
    { "effect": "cell", "selector": "td, th",
      "why": "Often a fragment, with little room" },
    { "effect": "paragraph", "selector": "td > p, th > p",
      "why": "Prose that a table only lays out" },
    { "effect": "heading", "selector": "h1, h2, h3, h4, h5, h6, legend, summary, caption, dt",
      "why": "It names what follows, and stays on one line" },
    { "effect": "label", "selector": "label",
      "why": "It names a form's field, and stays on one line" },
    { "effect": "quotation", "selector": "blockquote",
      "why": "Someone else's words, or the law's" }
  ],
  "patterns": {
    "answersHeading": {
      "selector": "title, h1, h2, h3, legend, caption, [role=heading]",
      "any": [
        "^(step \\d+( of \\d+)?\\W*|please |now )?(check|review|confirm|verify)( (and|&) \\w+)?( over| all)? (your|my|the) (\\w+ )?(answers?|responses?|details|information|application|claim|submission|entries|request|order|booking)( (before|below|and|for|are|is)\\b| ?[-–|:.]|$)",
        "^(step \\d+( of \\d+)?\\W*)?(check|review|confirm) (answers|details|information|application|(and|&) (submit|send|sign|confirm|pay))\\b",
        "^(summary of )?your (answers|responses)\\b|^summary of your (application|claim|details|information)\\b",
        "^(application|claim|submission) (summary|review)$|^what you (have )?(told us|entered)\\b"
      ],
      "why": "What follows shows the reader what they typed"
    },
    "changeLink": {
      "selector": "a, button",
      "any": ["^(change|edit|amend)\\b(?! (of|in|to)\\b)"],
      "why": "It leads back to a question"
    },
    "toTheReader": {
      "any": ["^(?=.*[.:?]$)(?!.*\\b(I|me|my)\\b).*\\b(you|your)\\b"],
      "why": "Among answers, other prose is read only if it is a sentence that speaks to the reader"
    },
    "declaration": {
      "any": [
        "(^|[.:] |^yes, )(I|I ?/ ?we|we(?= hereby|, the undersigned))(,[^.]{1,80},)? ((hereby|do|also|further|solemnly|sincerely|and|fully) )*(declare|certify|confirm|consent|agree|understand|acknowledge|authori[sz]e|accept|attest|swear|affirm|undertake|promise|give (my |our )?(consent|permission)|have read)\\b",
        "(^|[.:] )by (signing|submitting|sending|ticking|checking|clicking|selecting|continuing)\\b[^.]{0,120}\\b(I|you)( are|['’]re| am)? (declar|certif|confirm|consent|agree|acknowledg|authori[sz]|accept|attest)",
        "(^|[.:] )(please )?(tick|check|select|click|sign)( (this|the) box| here| below)? (to|if you) (declare|certify|confirm|consent|agree|acknowledge|accept|give (your )?(consent|permission))\\b(?! your\\b)",
        "\\bto the best of my (knowledge|belief)\\b|\\bunder penalt(y|ies) of perjury, I\\b",
        "^the (information|details|answers|facts)\\b[^.]{0,30}\\bI( have|['’]ve)? (given|gave|provided|supplied)\\b"
      ],
      "why": "The reader signs or ticks these very words, and the items that they lead into, so they are a quotation"
    },
    "ownLabel": {
      "any": ["^((yes|no)\\W+)?(I|my)\\b[^?]*$"],
      "why": "A label in the reader's voice is what they say by ticking it, so it is a quotation"
    },
    "liveValue": {
      "any": ["^(?=.{1,40}$)[^a-z\\d]*((GBP|EUR|USD|CAD|AUD|NZD) ?)?\\d[^a-z]*(([kmp]|bn|am|pm|GBP|EUR|USD|CAD|AUD|NZD)[^a-z\\d]*)?$"],
      "why": "A number or amount in a text node of its own is how scripts show a value that they will change, so it is locked"
    }
  }
};
