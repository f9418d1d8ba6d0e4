"""Invented pull requests, and a model that quotes only what it was shown."""

import re

from coach.pull_request.values import parse_address
from tests.loopback.github_world import Hidden
from tests.support.player import prompts_in

CAUGHT = "Money must be whole cents, never a float."
RULE = "Hold money as whole cents."
CONVENTIONS = "# Shop\n\n- Run the tests with `make test`.\n"


class Shop:
    """A private repository that Ada and Bo can read. Ada writes, and Bo reviews."""

    def __init__(self, world):
        self.world = world
        self.ada, self.bo, self.cy = map(world.user, ("ada", "bo", "cy"))
        files = {"AGENTS.md": CONVENTIONS, "cart.py": "total = 0\n"}
        self.repository = world.repository("acme/shop", files, readers=[self.ada, self.bo])

    def commit(self, changes, hour=1):
        return self.repository.commit(self.repository.base, changes, hour)

    def pull(self, author=None, **more):
        """Returns an open pull request that was reviewed, and then mended by a force-push."""
        self.issue = self.repository.issue(self.bo, "Coupons", "A coupon takes a share off the total.")
        self.first = self.commit({"cart.py": "total = 0\noff = 0.1\n"})
        pull = self.repository.pull(author or self.ada, self.first, **{"closes": [self.issue]} | more)
        pull.thread("cart.py", (self.bo, CAUGHT), (self.ada, "Changed."))
        pull.push(self.commit({"cart.py": "total = 0\noff_cents = 10\n"}, hour=5))
        return pull

    def large_pull(self):
        """Returns a pull request of 400 files, one of them binary, and 250 threads, one of 150 comments.

        GitHub hides three things in it.
        """
        issue = self.repository.issue(self.bo, "Move to cents", "Every price is to be held in cents.")
        lines = "".join(f"    price_{n} = convert(order.lines[{n}].amount, rate)\n" for n in range(40))
        files = {f"src/part{n:03}.py": f"def first_try_{n}(order, rate):\n{lines}" for n in range(399)}
        pull = self.repository.pull(
            self.ada, self.commit(files | {"web/logo.png": b"\x89PNG"}), closes=[issue]
        )
        for n in range(250):
            opening = (self.bo, f"{CAUGHT if n % 25 == 0 else 'Please say why this is so.'} (point {n}.)")
            replies = [(self.ada, f"Reply {reply} to {n}.") for reply in range(149 if n == 207 else 1)]
            hunk = "@@ -0,0 +1,8 @@\n" + lines[:400]
            pull.thread(f"src/part{n:03}.py", opening, *replies, resolved=n % 5 != 4, hunk=hunk)
        pull.node["reviewThreads"][3]["comments"].append(Hidden())
        pull.node["reviewThreads"].insert(120, Hidden())
        pull.node["closingIssuesReferences"].append(Hidden())
        pull.review(self.bo, "The rounding needs one home.")
        pull.comment(self.bo, "Is the export affected?")
        pull.push(self.commit({path: text.replace("first_try", "mended") for path, text in files.items()}, 9))
        return pull.merge()

    async def link(self, person, user):
        user["bio"] = f"Hello. {code_in(await person.command('github ' + user['login']))}"
        said = await person.command("github check")
        user["bio"] = None
        return said


def code_in(said):
    return re.search(r"retrocoach-[\w-]+", said)[0]


async def fetch(client, pull, author=None):
    return await client.pull_request(parse_address(pull.url), author=author and author["databaseId"])


def miss(quote):
    return {
        "evidence": [quote],
        "title": "Money as a float",
        "what": "The issue was silent on it.",
        "rule": RULE,
    }


def misses(call):
    caught = [quote for quote in prompts_in(call.parts[-1]) if "cents" in quote["quote"]]
    return {"misses": [miss(quote) for quote in caught[:20]], "steering": []}


def routes(call):
    route = {
        "points": [int(number) for number in re.findall(r"<point number=(\d+)", call.prompt)],
        "theme": "money_in_cents",
        "guide": "AGENTS.md",
        "already_written": None,
        "hook": None,
        "cause": "source_missing",
        "rule": RULE,
        "destination": "conventions",
        "edit": {"path": "AGENTS.md", "anchor": "", "replaces": False, "text": f"- {RULE}"},
        "why": "Every price would meet it.",
    }
    return {"routes": [route]}


def shown_to(model, shape="Misses"):
    return "\n".join(call.prompt for call in model.requests if shape in (None, call.shape))
