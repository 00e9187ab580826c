add_part(report FOLDERS . figures LINKS enumerate proofs)
