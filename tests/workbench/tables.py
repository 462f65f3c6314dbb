"""One table as people bring it, and tables that must be refused with the cause."""

NAMES = ["âge", "coût", "y"]
NUMBERS = [[1.5, -2, 1200.5], [0.25, 3, 40], [-1, 0.5, 7]]
CLEAN = "âge,coût,y\n1.5,-2,1200.5\n0.25,3,40\n-1,0.5,7\n"
BODY = CLEAN.partition("\n")[2]
EUROPEAN = CLEAN.replace(",", ";").replace(".", ",")

FORMS = {
    "clean": CLEAN,
    "spreadsheet": CLEAN.replace(",", "\t"),
    "semicolons": CLEAN.replace(",", ";"),
    "decimal commas": EUROPEAN,
    "european spreadsheet": EUROPEAN.replace(";", "\t").replace("1200", "1.200"),
    "spaces in thousands": EUROPEAN.replace("1200", "1\u202f200"),
    "quoted decimal commas": 'âge,coût,y\n"1,5",-2,"1200,5"\n"0,25",3,40\n-1,"0,5",7',
    "aligned": "âge   coût      y\n 1.5    -2  1200.5\n0.25     3      40\n  -1   0.5       7",
    "aligned decimal commas": EUROPEAN.replace(";", "  "),
    "title": f"Claims, 2024\n\n{CLEAN}",
    "padded title": f"Claims by age,,\n,,\n{CLEAN}",
    "note below": f"{CLEAN}\nSource: ledger 7",
    "blank lines": "\n" + CLEAN.replace("\n", "\n \n"),
    "windows": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "empty margins": "".join(f",{line},,\n" for line in CLEAN.splitlines()),
    "accounts": "âge\tcoût\ty\n150%\t(2)\t$1,200.50\n1/4\t+3\t4E1\n1-\t.5\t7 €",
    "typeset minus": CLEAN.replace("-", "−"),
    "write.csv": '"","âge","coût","y"\n"1",1.5,-2,1200.5\n"2",0.25,3,40\n"3",-1,0.5,7',
    "printed frame": "  âge coût y\n0 1.5 -2 1200.5\n1 0.25 3 40\n2 -1 0.5 7",
    "markdown": "|âge|coût|y|\n|---|---|---|\n|1.5|-2|1200.5|\n|0.25|3|40|\n|-1|0.5|7|",
    "name on two lines": CLEAN.replace("âge", '"âge\n"'),
}
HEADLESS = {
    "no header": BODY,
    "title and no header": f"Claims\n{BODY}",
    "no header, decimal commas": EUROPEAN.partition("\n")[2],
    "no header, trailing minus": BODY.replace("-2", "2-"),
}
REFUSED = {
    "": "There is no table yet",
    "x,y": "no row of numbers",
    "x\n1\n2": "only one column",
    "x,z,y\n1,2,3\n\n4,,6": "Row 2 (line 4), column “z” is empty",
    "x,z,y\n1,2,3\n4,5": "Row 2 (line 3), column “y” is empty",
    "x,y\n1,\n2,": "Row 1 (line 2), column “y” is empty",
    "x,y\nNA,NA\n1,2": "Row 1 (line 2), column “x” is “NA”, a missing value",
    "x,y\n1,north\n2,3": "Row 1 (line 2), column “y” is “north”, which is not a number",
    "area,x,y\nnorth,1,2\nsouth,3,4": "Row 1 (line 2), column “area” is “north”",
    "1,2\n3,four\n5,6": "Row 2 (line 2), column 2 is “four”",
    "1,two\n3,4\n5,6": "Row 1 (line 1), column 2 is “two”, but the row holds numbers too",
    "1x,2x\n3,4\n5,6\nTotal,8": "Row 3 (line 4), column “1x” is “Total”",
    "x,y\n1,1e999\n2,3": "“1e999”, which is not a number",
    "x,y\n1,5,2\n3,5,4": "Row 1 (line 2) has 3 cells, but there are 2 column names",
    "sum insured y\n5 2\n3 4": "has 2 cells, but there are 3 column names",
    "x;y\n1.234;2\n3;4": "“1.234”, which could be a decimal or a number of thousands",
    "x\ty\n1,234\t2\n3\t4": "“1,234”, which could be a decimal or a number of thousands",
    "x;y\n1.5;2\n3;4,5": "mixes decimal points and decimal commas",
    "x,y\n1,2\n2,5\n3,7\n4;9": "Line 5, “4;9”, looks like a row, but the others are separated by",
    "4 9\n1,2\n2,5\n3,7": "Line 1, “4 9”, looks like a row",
    "x,y\nkm,kg\n1,2": "Lines 1 and 2 could both be the column names",
    ",x,y\n7,1,2\n9,3,4": "Column 1 has no name",
    'x,y\n"1,2\n3,4\n5,6\n7,8\n9,0\n1,2': "Line 2 has a cell that does not end",
}
