from dissoi.cli.app import main

main()
