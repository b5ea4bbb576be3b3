"""A PDF as an outline: glyphs -> strips -> without running headers -> reading order -> paragraphs."""
