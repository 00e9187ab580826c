add_part(questions FOLDERS . LINKS languages)
