from dissoi.cli import main

main()
