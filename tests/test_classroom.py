"""Several visitors at once on one server, each checked as the classroom benchmark does."""

import asyncio

from benchmarks.classroom import PAGES, is_right
from benchmarks.visitor import Visitor

TEXT = "The old cat sees {} dogs. The cat runs.\n\nThe dog likes a fox. The grey dog runs."


def test_each_visitor_gets_their_own_text_and_numbers_on_every_page(server):
    async def visit(number):
        visitor, redraws = await Visitor.arrive(server.url), []
        await visitor.type("Foxes run.")
        for count, page in enumerate(PAGES[number:] + PAGES[:number], 10 * number + 2):
            await visitor.go_to(page)
            redraws.append(await visitor.type(TEXT.format(count)))
        await visitor.socket.close()
        return redraws

    async def together():
        return await asyncio.gather(*map(visit, range(3)))

    first, *others = asyncio.run(together())
    for redraw in (*first, *others[0], *others[1]):
        assert not redraw.errors
        assert is_right(redraw), redraw.page
    assert not is_right(first[0]._replace(drawn=others[0][0].drawn))
