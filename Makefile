# A thin front: CMake builds the C++, and code/book/qproof_book builds the book.

SEED := 1
ENV := $(CURDIR)/build/env
WASM_ENV := $(CURDIR)/build/wasm-env
CONDA := $(firstword $(foreach tool,micromamba mamba conda,$(shell command -v $(tool))))
PYTHON := $(ENV)/bin/python
configure = cmake -G Ninja -B $(1)/cmake -DQPROOF_OUTPUT=$(CURDIR)/$(1) -DCMAKE_PREFIX_PATH=$(ENV)
NPM := node_modules/.package-lock.json
BUNDLE := esbuild --bundle --minify --log-level=warning
SOURCES := $(shell find code checks -name '*.[ch]pp')
EDITIONS := $(patsubst proof/editions/%.md,%.pdf,$(wildcard proof/editions/*.md))

export PATH := $(ENV)/bin:$(CURDIR)/node_modules/.bin:$(PATH)
export PYTHONPATH := $(CURDIR)/code/book
export CXX := $(ENV)/bin/g++

.PHONY: book formal command wasm lab results html $(EDITIONS) pdf slides report package test lint sanitize fuzz bench clean always
.NOTPARALLEL:

# The PDFs come first, since the HTML holds a copy of each. Nothing waits for the lab.
book: command results
	@if command -v coqc >/dev/null; then $(MAKE) -sC proof/formal >build/formal.log 2>&1 \
	|| echo "Coq did not accept the proofs (see build/formal.log). The book will say that they were not rechecked."; fi
	@if $(call debian,$(HAS_TEX),$(TEX)); then $(MAKE) pdf; \
	else echo "That enables the PDFs. The HTML needs none of them."; fi
	$(PYTHON) -m qproof_book html
	@echo "The book can be read now. The lab takes two minutes more the first time."
	@if $(MAKE) -s build/wasm-env/.tools; then $(MAKE) lab; \
	else echo "Emscripten could not be installed, so the book has no lab, and its figures do not move."; fi

formal:
	@mkdir -p build
	@$(call debian,command -v coqc,coq)
	$(MAKE) -C proof/formal

command: build/bin/qproof
	@echo "Wrote $<"

# Emscripten runs on its own Python and Node.
wasm: export PATH := $(WASM_ENV)/bin:$(PATH)
wasm: build/wasm/cmake/build.ninja
	cmake --build build/wasm/cmake

# A page on disk cannot load a worker from a file, so lab.js holds the worker as text.
lab: wasm $(NPM) | build/book/html/lab.html
	$(BUNDLE) code/browser/page/worker.ts --outfile=build/wasm/worker.txt \
		--alias:qproof-engine=./build/wasm/bin/qproof.js --external:fs --external:path
	$(BUNDLE) lab=code/browser/page/main.ts code/browser/page/movable.ts --outdir=build/book/html/_static/lab \
		--alias:qproof-worker=./build/wasm/worker.txt --alias:qproof-models=./code/examples/models \
		--loader:.csv=text --loader:.drn=text --loader:.json=text
	@echo "Wrote $|"

build/book/html/lab.html:
	$(MAKE) html

results: build/results/.seed-$(SEED) $(NPM)

html: results
	$(PYTHON) -m qproof_book html

$(EDITIONS): results
	@$(call debian,$(HAS_TEX),$(TEX))
	$(PYTHON) -m qproof_book $(basename $@)

pdf: results $(EDITIONS)
	@$(call debian,$(HAS_TEX),$(TEX))
	$(PYTHON) -m qproof_book pdf

slides: results
	@$(call debian,$(HAS_TEX),$(TEX))
	$(PYTHON) -m qproof_book kit
	$(PYTHON) -m qproof_book slides
	@if [ -d build/book/html ]; then $(PYTHON) -m qproof_book html; fi

# MODEL and ARGS travel in the environment, so neither make nor the shell interprets them.
unexport MODEL ARGS
report: export QPROOF_MODEL := $(value MODEL)
report: export QPROOF_ARGS := $(value ARGS)
report: command $(NPM)
	-@$(call debian,$(HAS_TEX),$(TEX))
	$(PYTHON) -m qproof_book report

package: book
	cpack --config build/cmake/CPackConfig.cmake -B build/package

test: build/env/.test formal pdf slides html lab
	@$(call debian,command -v pdftotext && command -v chromium && command -v chromedriver && command -v firefox-esr,$(BROWSER_TOOLS))
	cmake --build build/cmake --target unit_tests
	ctest --test-dir build/cmake --parallel --output-on-failure
	$(MAKE) lint
	$(PYTHON) -m pytest

lint: build/env/.test build/cmake/build.ninja $(NPM)
	@clang-format --dry-run --Werror $(SOURCES)
	ruff format --check
	ruff check
	mypy
	biome ci --error-on-warnings
	tsc
	run-clang-tidy -quiet -hide-progress -p build/cmake -extra-arg=-isystem$(ENV)/include

# make sanitize SANITIZE=thread
SANITIZE := address,undefined
sanitize: export TSAN_OPTIONS := ignore_noninstrumented_modules=1
sanitize: build/env/.book
	$(call configure,build/$(SANITIZE)) -DCMAKE_BUILD_TYPE=None -DQPROOF_SANITIZE=$(SANITIZE)
	cmake --build build/$(SANITIZE)/cmake --target command unit_tests
	ctest --test-dir build/$(SANITIZE)/cmake --parallel --output-on-failure
	build/$(SANITIZE)/bin/qproof check

# make fuzz FUZZERS=csv FUZZ_SECONDS=600. Each corpus, and any finding, stays in build/fuzz.
FUZZERS := csv drn json log schedule table
FUZZ_SECONDS := 45
fuzz: build/env/.test
	CXX=$(ENV)/bin/clang++-22 $(call configure,build/fuzz) -DCMAKE_BUILD_TYPE=None -DQPROOF_SANITIZE=fuzzer,address,undefined
	cmake --build build/fuzz/cmake --target fuzzers
	$(foreach name,$(FUZZERS),$(call fuzz,$(name)))

define fuzz
	@mkdir -p build/fuzz/corpus/$(1)
	build/fuzz/bin/fuzz_$(1) -max_total_time=$(FUZZ_SECONDS) -timeout=20 -max_len=2000 -verbosity=0 \
		-print_final_stats=1 -dict=checks/fuzz/words.dict -artifact_prefix=build/fuzz/$(1)- \
		build/fuzz/corpus/$(1) checks/fuzz/seeds/$(1)

endef

bench: command wasm build/bench-env/.peers
	build/bench-env/bin/python checks/bench/run.py $(SECTIONS)

clean:
	rm -rf build node_modules

build/results/.seed-$(SEED): build/bin/qproof $(filter code/% checks/harness/% checks/lemmas/%,$(SOURCES))
	rm -rf build/results
	build/bin/qproof check --seed $(SEED) --results build/results
	@touch $@

build/bin/qproof: build/cmake/build.ninja always
	cmake --build build/cmake

build/cmake/build.ninja: build/env/.book
	$(call configure,build)
	@touch $@

build/wasm/cmake/build.ninja: build/env/.book build/wasm-env/.tools
	emcmake $(call configure,build/wasm) -DCMAKE_BUILD_TYPE=None
	@touch $@

build/env/.book: environment.yml
	$(call environment,build/env)

build/env/.test: checks/environment.yml build/env/.book
	$(call environment,build/env)

$(NPM): package-lock.json | build/env/.book
	npm ci --ignore-scripts --loglevel=error

build/wasm-env/.tools: code/browser/environment.yml
	$(call environment,build/wasm-env)

build/bench-env/.peers: checks/bench/environment.yml
	$(call environment,build/bench-env)

# Creates the environment $(1) from the rule's first prerequisite, or adds that to it.
define environment
	$(if $(CONDA),,$(error Install micromamba, mamba or conda first: qproof takes its tools from conda-forge))
	CONDA_ALWAYS_YES=true MAMBA_ALWAYS_YES=true $(CONDA) env $(if $(wildcard $(1)/conda-meta),update,create) --quiet --prefix $(CURDIR)/$(1) --file $<
	@touch $@
endef

TEX := latexmk texlive-latex-recommended texlive-latex-extra texlive-fonts-recommended tex-gyre lmodern
HAS_TEX := command -v latexmk && kpsewhich tgpagella.sty lmodern.sty fncychap.sty beamer.cls
BROWSER_TOOLS := poppler-utils chromium chromium-driver firefox-esr
APT := $(if $(filter 0,$(shell id -u)),,sudo -n) env DEBIAN_FRONTEND=noninteractive apt-get -qq

# Unless the test $(1) passes, installs Debian's packages $(2) or fails and says how to.
debian = { { $(1); } >/dev/null 2>&1 \
	|| { echo "Installing $(2)"; { $(APT) update && $(APT) install -y --no-install-recommends $(2); } >build/apt.log 2>&1; } \
	|| { echo "They could not be installed (see build/apt.log). Run:"; \
	echo "  sudo apt-get install --no-install-recommends $(2)"; false; }; }
