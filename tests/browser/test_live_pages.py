"""Pages that change, scroll and fight back."""

import pytest
from playwright.sync_api import expect

from support.browser import npm_file
from support.extension import html, label, marked, until
from support.shapes import copied

FRAMEWORKS = {
    "react": (
        ["react/umd/react.development.js", "react-dom/umd/react-dom.development.js"],
        """const h = React.createElement;
        function App() {
          const [state, setState] = React.useState({notice: true, amount: "£10", thing: "a pen"});
          window.set = changes => setState({...state, ...changes});
          return h("div", null,
            h("p", {id: "notice"}, state.notice && "You must commence today. ", h("b", null, "Thank you.")),
            h("p", {id: "amount"}, "The amount payable is ", state.amount, " prior to May."),
            h("p", {id: "list"}, `Please bring ${state.thing}, a form, and `, state.amount,
              state.notice && h("b", null, " now"), "."),
            h("p", {id: "one"}, `Then bring ${state.thing}, and a bag.`));
        }
        ReactDOM.flushSync(() => ReactDOM.createRoot(app).render(h(App)));""",
    ),
    "vue": (
        ["vue/dist/vue.global.js"],
        """const state = Vue.reactive({notice: true, amount: "£10", thing: "a pen"});
        window.set = changes => Object.assign(state, changes);
        Vue.createApp({data: () => state, template: `
          <p id="notice"><template v-if="notice">You must commence today. </template><b>Thank you.</b></p>
          <p id="amount">The amount payable is <span>{{ amount }}</span> prior to May.</p>
          <p id="list">Please bring {{ thing }}, a form, and <span>{{ amount }}</span><b v-if="notice"> now</b>.</p>
          <p id="one">Then bring {{ thing }}, and a bag.</p>`}).mount(app);""",
    ),
}
LONG_PAGE = "".join(
    f"<p id=p{n} style='width:14em'>Prior to step {n} you must obtain assistance prior to the day that you commence "
    "the work, and obtain assistance again prior to the day that you commence the rest. Bring a pen, and a form.</p>"
    for n in range(80)
)


@pytest.mark.parametrize("name", FRAMEWORKS)
def test_a_framework_keeps_control_of_its_nodes(visit, extension, mock, name):
    libraries, app = FRAMEWORKS[name]
    mock.files["/library.js"] = "\n".join(map(npm_file, libraries))
    page = visit(f'<div id=app></div><script src="/library.js"></script><script>{app}</script>')
    extension.simplify(page)
    expect(page.locator("#notice")).to_have_text("You must start today. Thank you.")
    page.evaluate("set({amount: '£20'})")
    expect(page.locator("#amount")).to_have_text("The amount due is £20 before May.")
    page.evaluate("set({notice: false})")
    expect(page.locator("#notice")).to_have_text("Thank you.")
    page.evaluate("set({notice: true})")
    expect(page.locator("#notice")).to_have_text("You must start today. Thank you.")
    assert page.inner_text("#amount") == "The amount due is £20 before May."
    assert sum("amount" in text or "today" in text for text in mock.sent()) == 2
    page.evaluate("set({thing: 'a map'})")
    until(page, lambda: copied(page.locator("#list").evaluate) == "Please bring:\n• a map\n• a form\n• and £20 now.")
    until(page, lambda: copied(page.locator("#one").evaluate) == "Then bring:\n• a map\n• and a bag.")
    extension.act(page, "restore")
    assert page.inner_text("#amount") == "The amount payable is £20 prior to May."
    assert page.locator("#list, #one").all_inner_texts() == [
        "Please bring a map, a form, and £20 now.",
        "Then bring a map, and a bag.",
    ]


def test_simplifying_twice_sends_nothing_twice(visit, extension, mock):
    page = visit("<p>You can obtain assistance here.</p>" * 3)
    for action in ("simplify", "original", "restore"):
        extension.simplify(page)
        extension.act(page, action)
    assert extension.simplify(page)["changed"] == 3
    assert mock.sent() == ["You can obtain assistance here."]


@pytest.mark.parametrize("undo", ["p.firstChild.data = text", "p.textContent = text"])
def test_a_page_that_puts_its_text_back_wins(visit, extension, mock, undo):
    page = visit(f"""<p id=p>You can obtain assistance here.</p><script>rounds = 0; const text = p.textContent;
        new MutationObserver(() => {{ if (p.textContent !== text) {{ rounds++; {undo} }} }})
          .observe(p, {{subtree: true, childList: true, characterData: true}})</script>""")
    extension.simplify(page)
    page.wait_for_timeout(1000)
    assert 1 <= page.evaluate("rounds") <= 5
    assert mock.sent() == ["You can obtain assistance here."]


@pytest.mark.parametrize("change", ["box.innerHTML += ''", "box.firstChild.firstChild.data += ' '"])
def test_copies_of_our_output_are_not_sent_and_can_be_restored(visit, extension, mock, change):
    page = visit("<div id=box><p>You can obtain assistance from us here.</p></div>")
    extension.simplify(page)
    page.evaluate(f"{change}; box.insertAdjacentHTML('beforeend', '<p>We commence soon.</p>')")
    until(page, lambda: sorted(marked(page)) == ["get", "help", "start"])
    assert not any("help" in text for text in mock.sent())
    extension.act(page, "restore")
    assert page.inner_text("#box p") == "You can obtain assistance from us here."


def test_text_that_never_settles_is_not_sent_again_and_again(visit, extension, mock):
    page = visit("""<p id=p>We commence now.</p>
        <script>n = 0; setInterval(() => p.textContent = `We commence in ${n++} seconds.`, 100)</script>""")
    extension.simplify(page)
    page.wait_for_timeout(1500)
    assert len(mock.requests) <= 3


def test_restoring_keeps_what_the_page_wrote_since(visit, extension):
    page = visit("<p id=p>The assistance is pending. <b>We commence</b> soon.</p>")
    extension.simplify(page)
    page.evaluate("p.firstChild.data = 'The assistance is approved. '")
    extension.act(page, "restore")
    assert page.inner_text("p") == "The assistance is approved. We commence soon."


def test_later_content_is_simplified(visit, extension):
    page = visit("<form id=f><p>We commence with your name.</p></form><p id=next hidden>You can obtain a copy.</p>")
    extension.simplify(page)
    page.evaluate("f.innerHTML = '<label>When did you commence work? <input></label>'; next.hidden = false")
    expect(page.locator("label")).to_have_text("When did you start work?")
    expect(page.locator("#next")).to_have_text("You can get a copy.")


@pytest.mark.parametrize("action", ["restore", "original", "cancel"])
def test_stopping_aborts_the_request(visit, extension, mock, action):
    mock.answering.clear()
    page = visit("<p>You can obtain assistance here.</p>")
    extension.act(page, "simplify")
    until(page, lambda: mock.requests)
    expect(label(page).get_by_role("progressbar")).to_be_visible()
    extension.act(page, action)
    until(page, lambda: mock.requests[0].abandoned)
    assert page.inner_text("body > p") == "You can obtain assistance here."


def test_a_route_change_drops_the_late_reply(visit, extension, mock):
    mock.answering.clear()
    page = visit("<p id=p>You can obtain assistance here.</p>")
    extension.act(page, "simplify")
    until(page, lambda: mock.requests)
    page.evaluate("history.pushState(null, '', '/next'); p.firstChild.data = 'We commence on this page.'")
    until(page, lambda: mock.requests[0].abandoned)
    mock.answering.set()
    expect(page.locator("#p")).to_have_text("We start on this page.")


def test_visible_text_comes_first_and_the_rest_on_scrolling(visit, extension, mock):
    page = visit(LONG_PAGE)
    page.evaluate("p40.scrollIntoView()")
    extension.simplify(page)
    first, second, *_, last = (request.body for request in mock.requests)
    assert len(first["blocks"]) == 1 and "step 40 " in mock.sent()[0]
    assert (first["priority"], last["priority"]) == ("visible", "background")
    assert "terms" not in first["page"] and second["page"]["terms"]["commence"] == "start"
    assert not any("step 79 " in text or "step 0 " in text for text in mock.sent())
    page.evaluate("p79.scrollIntoView()")
    expect(page.locator("#p79")).to_contain_text("get help")


def test_each_paragraph_changes_once_from_the_top_down(visit, extension):
    page = visit(LONG_PAGE.replace("14em", "60em"))
    page.evaluate("""changed = []; new MutationObserver(records => {
        changed.push(...new Set(records.map(({target}) => Number((target.id ?? target.parentNode.id).slice(1)))));
    }).observe(document.body, {subtree: true, childList: true, characterData: true})""")
    extension.simplify(page)
    page.evaluate("document.title = 'Another survey'")
    page.set_viewport_size({"width": 1000, "height": 800})
    page.mouse.wheel(0, 1200)
    expect(page.locator("#p30")).to_contain_text("get help")
    changed = page.evaluate("changed")
    assert changed == list(range(len(changed)))


def test_the_page_state_goes_back_whole(visit, extension, mock):
    said = {"defined": {"dwelling": "a home"}, "country": "ie"}
    mock.tamper = lambda reply: reply | {"page": reply["page"] | said}
    page = visit("<p>We commence with arrears.</p>")
    extension.simplify(page)
    page.evaluate("document.body.insertAdjacentHTML('beforeend', '<p>We obtain more.</p>')")
    until(page, lambda: len(mock.requests) == 2)
    assert mock.requests[1].body["page"] == said | {"terms": {"commence": "start"}, "noted": ["arrears"]}


def test_a_host_name_tells_its_country(visit, mock):
    mock.serve_page_code()
    hosts = {"a.gov.uk": "uk", "a.scot": "uk", "a.ie": "ie", "a.ca.gov": "us", "a.gc.ca": "ca", "a.gov.au": "au"}
    hosts |= {"a.org": None, "gov.uk.example": None}
    ask = "hosts => import('/code/settled.js').then(({countryOf}) => hosts.map(countryOf))"
    assert visit("").evaluate(ask, list(hosts)) == list(hosts.values())


@pytest.mark.parametrize("anchoring", ["auto", "none"])
def test_the_page_does_not_jump(visit, extension, anchoring):
    extension.set(size=True, spacing=True, wholePage=True)
    page = visit(LONG_PAGE, head=f"<style>* {{ overflow-anchor: {anchoring} }}</style>")
    page.evaluate("p40.scrollIntoView(); scrollBy(0, -8)")
    before, top = html(page), page.locator("#p40").bounding_box()["y"]
    assert extension.simplify(page)["changed"] == 80
    assert page.locator("#p40").bounding_box()["y"] == pytest.approx(top, abs=3)
    extension.act(page, "restore")
    assert page.locator("#p40").bounding_box()["y"] == pytest.approx(top, abs=3)
    assert html(page) == before
