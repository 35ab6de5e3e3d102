"""``python -m bjtrainer`` is the ``bjtrainer`` command."""

from bjtrainer.cli.main import main

raise SystemExit(main())
