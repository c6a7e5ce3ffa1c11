import sys

from cardsleuth_cli.main import launch

sys.exit(launch())
