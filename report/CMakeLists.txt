add_part(report FOLDERS . LINKS enumerate proofs)
