PYTHON ?= python3
PEER ?=
BEFORE ?=

.PHONY: all check accept test lint sweep recipes bench handout help

all: ## rerun the demos; rewrite the outputs, figures, slides and lectures
	$(PYTHON) lectures/build.py

check: ## show what is out of date or broken, and write nothing
	$(PYTHON) lectures/build.py --check

accept: ## say that you have reread the prose that the last build listed
	$(PYTHON) lectures/build.py --accept

test: ## run the tests
	$(PYTHON) -m unittest discover -s tests

lint: ## run ruff and mypy (install them first)
	$(PYTHON) -m ruff check --no-cache demos lectures tests
	$(PYTHON) -m ruff format --no-cache --check demos lectures tests
	$(PYTHON) -m mypy

sweep: ## try every one-constant edit of every demo (many minutes)
	$(PYTHON) tests/sweep.py

recipes: ## follow each of the instructors' recipes in a copy (many minutes)
	$(PYTHON) tests/recipes.py

bench: ## time each part and large files; BEFORE=folder and PEER="command" compare
	$(PYTHON) tests/bench.py $(if $(BEFORE),--before "$(BEFORE)") $(PEER)

handout: all ## build, and write the students' zip, without the answers
	$(PYTHON) lectures/handout.py

help: ## list these targets
	@sed -n 's/^\([a-z]*\):.* ## /make \1: /p' Makefile
