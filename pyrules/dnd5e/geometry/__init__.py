"""Who is flanked and who has cover, from tokens and walls alone. It needs no engine."""
