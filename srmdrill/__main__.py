from srmdrill.cli import main

main()
