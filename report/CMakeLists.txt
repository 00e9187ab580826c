add_part(report FOLDERS . figures page LINKS proofs)
embed_files(report page/page.css page/page.js)
