import sys

from cardsleuth_cli.main import main

sys.exit(main())
