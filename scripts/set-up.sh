#!/bin/sh
# Make .venv and install what is missing. "run" is enough to use sheetgen; "page", "quick",
# "test", "browsers" and "lint" add what those need.
set -eu
purpose=$1

have() { command -v "$1" >/dev/null 2>&1; }

# Arguments: what it is, its Debian packages, its Homebrew packages.
install() {
    if have apt-get; then
        sudo=$([ "$(id -u)" = 0 ] || echo sudo)
        echo "Installing $1 with: $sudo apt-get install $2"
        $sudo apt-get update -qq || true  # one broken source need not stop the others
        $sudo env DEBIAN_FRONTEND=noninteractive \
            apt-get install -y -qq --no-install-recommends $2 >/dev/null
    elif have brew; then
        echo "Installing $1 with: brew install $3"
        brew install $3
    else
        echo "Please install $1 (on Debian, the packages $2), and run this again." >&2
        return 1
    fi
}

find_python() {
    for python in ${PYTHON:-} python3 python3.13 python3.12 python3.11 python; do
        "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && return
    done
    echo "sheetgen needs Python 3.11 or later. Get it from python.org." >&2
    return 1
}

if [ ! -x .venv/bin/pip ]; then
    find_python
    "$python" -c 'import ensurepip' 2>/dev/null || install "Python's venv" python3-venv python
    echo "Making a virtual environment in .venv"
    "$python" -m venv .venv
fi

install_libraries() {
    group=$purpose
    case $purpose in browsers | quick) group=test ;; esac
    installed=.venv/installed-for-$group
    cat pyproject.toml requirements.lock | cmp -s - "$installed" && return
    echo "Installing sheetgen and its libraries into .venv"
    extras=$([ "$group" = run ] || echo "[$group]")
    .venv/bin/pip install -q --disable-pip-version-check -c requirements.lock -e ".$extras"
    .venv/bin/python -m compileall -q sheetgen  # as pip does for any other package
    cat pyproject.toml requirements.lock >"$installed"
}

install_page_libraries() {
    have npm || install "Node.js, which builds the page," "nodejs npm" node
    installed=page/node_modules/installed-from
    cmp -s page/package-lock.json "$installed" && return
    echo "Installing the page's libraries into page/node_modules"
    npm --prefix page ci --loglevel error
    cp page/package-lock.json "$installed"
}

install_browsers() {
    have chromedriver && have firefox-esr && have WebKitWebDriver && have xvfb-run && have xauth &&
        return
    if ! have apt-get; then
        echo "make browsers needs Debian's packages. Here, make test runs the page in Chrome." >&2
        return 1
    fi
    install "Chromium, Firefox and WebKit, with their drivers and a virtual screen," \
        "chromium chromium-driver firefox-esr webkit2gtk-driver xvfb xauth" ""
}

# pip and the system's packages each take a while, so they are fetched side by side.
install_libraries &
libraries=$!
if [ "$purpose" = test ]; then
    if ! have localc && [ ! -d /Applications/LibreOffice.app ]; then
        install "LibreOffice Calc" libreoffice-calc "--cask libreoffice"
    fi
    have ssconvert || install Gnumeric gnumeric gnumeric
    if ! have chromium && ! have google-chrome && [ ! -d "/Applications/Google Chrome.app" ]; then
        install "a browser for the page's tests" chromium "--cask google-chrome"
    fi
fi
[ "$purpose" != browsers ] || install_browsers
case $purpose in run | quick) ;; *) install_page_libraries ;; esac
wait $libraries
case $purpose in page | browsers) exit 0 ;; esac  # these make no PDF

if [ "$purpose" = test ] && ! .venv/bin/playwright --version >/dev/null 2>&1; then
    install "a library that the browser's driver needs" libatomic1 gcc
fi

# Without HarfBuzz-Subset it only warns, but its PDFs then differ from run to run.
load_pango='from sheetgen.printing.formats.pdf import require_pango; require_pango()'
if ! .venv/bin/python -W error:HarfBuzz -c "$load_pango" >/dev/null 2>&1; then
    # Workbooks need no Pango, so only the tests stop here.
    install "Pango, which sets the type in PDFs," \
        "libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0" pango || [ "$purpose" != test ]
fi
