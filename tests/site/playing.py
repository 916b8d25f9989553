"""Opening the site in a tab, and playing there."""

IS_DRAWN = "document.querySelector('main')"
IS_LOADED = "document.querySelector('.site-notice[data-game=loaded]')"
WORKS_OFFLINE = "navigator.serviceWorker.controller?.state === 'activated'"


def opened(browser, host, place=""):
    tab = browser.new_tab()
    tab.goto(f"{host.url}#/{place}")
    tab.wait_for(f"{IS_DRAWN} && {IS_LOADED}")
    return tab


def view(tab, table):
    return tab.ask("POST", "sit", table)["view"]


def open_a_round(tab, table):
    """Until one is not over at the deal. Returns its view."""
    now = view(tab, table)
    while now["stage"] == "betting" or not now["step"]:
        amounts = [spot["typed"] for spot in now["slip"]["spots"]]
        now = tab.ask("POST", "bet", table, step=now["step"], bets=amounts)["view"]
    return view(tab, table)
