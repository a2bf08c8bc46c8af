from tagsense.cli.main import main

main()
