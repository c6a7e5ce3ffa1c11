"""A player who takes the first move on offer, against bots that do not pause."""

QUICK_BOTS = """{
  const wait = setTimeout;
  window.setTimeout = (then, ms, ...more) => wait(then, ms >= 1000 && ms < 3000 ? 0 : ms, ...more);
  let seed = 0.25;
  Math.random = () => (seed = (seed * 7.3 + 0.1) % 1);
}"""
_MINE = "!/ is playing/.test(document.getElementById('next').textContent) || sheet.open"


def against_bots(player):
    """Plays to the end, and stops before each tap on the open table."""
    page = player.page
    while True:
        page.wait_for_function(f"() => ({_MINE}) && document.body.ariaBusy !== 'true'")
        if player.sheet.is_visible():
            taps = player.sheet.locator(".hand button, .numbers button:enabled, .even button")
            taps.last.click()
        elif page.locator(".asked.ends").count():
            return
        else:
            yield
            page.locator(".card.offered, .turn .buttons button:enabled").first.click()
