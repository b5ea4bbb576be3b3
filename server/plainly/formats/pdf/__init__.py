"""A PDF as an outline: glyphs -> spans -> without running headers -> reading order -> paragraphs."""
