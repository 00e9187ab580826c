add_part(report FOLDERS . figures page LINKS proofs questions)
embed_files(report page/page.css page/page.js)
