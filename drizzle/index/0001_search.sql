CREATE VIRTUAL TABLE `entry_words` USING fts5(title, body, content='', contentless_delete=1, tokenize='porter unicode61 remove_diacritics 2');
