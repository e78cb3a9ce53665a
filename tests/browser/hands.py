"""Two ways to work a page, so that one story can be played with either."""

from playwright.sync_api import expect


class Pointer:
    def __init__(self, page, *, is_finger):
        self.page, self.is_finger = page, is_finger

    def press(self, control):
        control.tap() if self.is_finger else control.click()

    def write(self, field, text):
        field.fill(text)

    def rewind(self, slider):
        position = {"x": 2, "y": slider.bounding_box()["height"] / 2}
        slider.tap(position=position) if self.is_finger else slider.click(position=position)

    def march_north(self, force, north):
        self._point_at(f'[data-token="{force}"]')
        self.press(self.page.locator(".map-card").get_by_role("button", name="Move", exact=True))
        expect(self.page.locator("[data-step][data-likely]")).to_be_attached()
        self._point_at(f'.areas [data-area="{north}"]')

    def _point_at(self, selector):
        box = self.page.locator(selector).bounding_box()
        point = self.page.touchscreen.tap if self.is_finger else self.page.mouse.click
        point(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


class Keyboard:
    """Only keys: a control that Tab cannot reach fails the test."""

    def __init__(self, page):
        self.page = page

    def press(self, control):
        self._reach(control)
        self.page.keyboard.press("Enter")

    def write(self, field, text):
        self._reach(field)
        self.page.keyboard.press("Control+A")
        self.page.keyboard.type(text)

    def rewind(self, slider):
        self._reach(slider)
        self.page.keyboard.press("Home")

    def march_north(self, force, north):
        self.press(self.page.get_by_role("button", name="Give an order"))
        self.press(self.page.locator(f'[data-piece="{force}"]'))
        self.press(self.page.locator('[data-verb="MOVE"]'))
        expect(self.page.locator(".map-window")).to_be_focused()
        self.page.keyboard.press("ArrowUp")
        self.page.keyboard.press("Enter")

    def _reach(self, control):
        expect(control).to_be_visible()
        self.page.wait_for_load_state()
        for _press in range(80):
            if control.evaluate("element => element === document.activeElement"):
                return
            self.page.keyboard.press("Tab")
        raise AssertionError(f"Tab does not reach {control}")
