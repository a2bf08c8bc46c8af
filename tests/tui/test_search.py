async def test_three_lists_side_by_side(operate):
    async with operate(keys="6") as operator:
        await operator.sees("Plain", "By own likes", "By friends' likes")
        await operator.press("u", *"ben", "enter")
        screen = await operator.sees("sf for ben", "■ sanfrancisco 9")
        rows = [line.split("││") for line in screen.splitlines()[5:15]]
        assert all("■" in own and "■" in friends for _, own, friends in rows)
        assert any("●" in as_they_come for as_they_come, _, _ in rows)
        await operator.press("/", *"opera", "enter")
        await operator.sees("opera for ben")
        await operator.press("p", *"browser", "enter")
        await operator.sees("Press u for a user.")


async def test_cancelling_the_finder_keeps_the_place(operate):
    async with operate(keys="6") as operator:
        await operator.sees("sf for ", "▸")
        choices = operator.app.choices
        await operator.press("/", "escape")
        await operator.sees("sf for ", without=["Find a tag"])
        assert operator.app.choices == choices  # a change would load the lists again


async def test_it_opens_on_a_user_who_says_something_about_the_tag(operate, demo):
    async with operate(keys="6") as operator:
        user = (await operator.sees("sf for ")).split("sf for ")[1].split()[0]
    assert not demo.resolve("sf", dataset="demo", user=user, evidence="own").no_evidence


async def test_the_finder_says_when_there_are_no_users(operate, load):
    load([("", item * 50, tag) for item in "ij" for tag in "ab"])
    async with operate(keys="6u") as operator:
        await operator.sees("This dataset has no users.")
        await operator.press("escape", "2")
        await operator.sees("… · 2 tags")  # an item stands in, and its long name is marked as cut
