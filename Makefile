BIN := .venv/bin
# Only the tests install lxml, through which openpyxl would write other bytes than users get.
export OPENPYXL_LXML := False

.PHONY: demo page quick test browsers lint ready pictures benchmark lock

demo:  ## Every built-in game's files and a village, in output/
	@sh scripts/set-up.sh run
	$(BIN)/sheetgen build -o output
	$(BIN)/sheetgen npcs d20 -n 200 --seed 1 -o output/village.xlsx

page:  ## The whole of sheetgen for a browser, as output/sheetgen.html
	@sh scripts/set-up.sh page
	$(BIN)/python scripts/page

QUICK := language ruleset engine calendar world simulation players story verbs importer exports \
	workbook/fields workbook/rows

quick:  ## The tests of the model, which need no other program
	@sh scripts/set-up.sh quick
	$(BIN)/pytest -q -n auto --maxprocesses 4 --dist loadfile -m "not program" $(QUICK:%=tests/%) \
		--ignore tests/ruleset/test_released_rulesets.py --ignore tests/calendar/test_commands.py

test:
	@sh scripts/set-up.sh test
	$(BIN)/pytest -q -n auto --maxprocesses 4 --dist loadfile

browsers:  ## A short run of the page in Chromium, Firefox and WebKit
	@sh scripts/set-up.sh browsers
	$(BIN)/pytest -q tests/page/engines

lint:
	@sh scripts/set-up.sh lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm --prefix page run lint

ready:  ## All that is generated and committed, but for the pictures
	@sh scripts/set-up.sh run
	$(BIN)/sheetgen build -o output/ready --paper both --force
	$(BIN)/python scripts/schema.py
	$(BIN)/python scripts/games.py

pictures:  ## The README's pictures
	@sh scripts/set-up.sh test
	$(BIN)/python scripts/pictures.py

benchmark:
	@sh scripts/set-up.sh test
	$(BIN)/python scripts/benchmark.py
	$(BIN)/python scripts/benchmark_opening.py
	$(BIN)/python scripts/benchmark_history.py
	$(BIN)/python scripts/benchmark_cards.py
	$(BIN)/python scripts/benchmark_households.py
	$(BIN)/python scripts/benchmark_verbs.py
	$(BIN)/python scripts/benchmark_edit.py
	@sh scripts/set-up.sh page
	$(BIN)/python scripts/benchmark_page.py

lock:  ## Pin the versions that .venv now has
	$(BIN)/pip list --format freeze --exclude sheetgen --exclude pip > requirements.lock
