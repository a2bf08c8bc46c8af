"""MediaWiki's and SerpApi's documented replies, on loopback."""

import json
import re
import time

from tests.loopback import LoopbackServer

# The worked example of Cilibrasi and Vitányi, whose NGD is 0.443056.
COUNTS = {
    (): 8_058_044_651,
    ("horse",): 46_700_000,
    ("rider",): 12_200_000,
    ("horse", "rider"): 2_630_000,
}


class _CountServer(LoopbackServer):
    """Serves `counts`, by sorted terms. Other terms are on no page.

    `script` holds replies to send first: JSON, or (status, headers, body), or None for the usual
    one, or a function that returns any of them. `requests` holds the parameters of each call.
    """

    def __init__(self, counts=COUNTS):
        self.counts = dict(counts)
        self.script, self.requests, self.times, self.agents = [], [], [], []

    @property
    def queries(self):
        return [asked[self.parameter] for asked in self.requests if self.parameter in asked]

    def answer(self, asked, agent):
        self.requests.append(asked)
        self.times.append(time.monotonic())
        self.agents.append(agent)
        reply = self.script.pop(0) if self.script else None
        reply = (reply() if callable(reply) else reply) or self._documented(asked)
        return reply if isinstance(reply, tuple) else (200, {}, json.dumps(reply))

    def _pages(self, asked):
        return self.counts.get(tuple(sorted(re.findall('"(.*?)"', asked[self.parameter]))), 0)


class MediaWikiServer(_CountServer):
    provider, path, parameter = "wikipedia", "/w/api.php", "srsearch"

    @property
    def variables(self):
        return {"TAGSENSE_WIKIPEDIA_URL": self.url, "TAGSENSE_REQUESTS_PER_MINUTE": "1e9"}

    def _documented(self, asked):
        if asked.get("meta") == "siteinfo":
            articles = self.counts[()]
            return {"query": {"statistics": {"pages": 9 * articles, "articles": articles}}}
        found = {"searchinfo": {"totalhits": self._pages(asked)}, "search": []}
        return {"batchcomplete": True, "query": found}


class SerpApiServer(_CountServer):
    provider, path, parameter = "bing", "/search.json", "q"
    key = "5ec2e7feedface89"

    @property
    def variables(self):
        return {
            "TAGSENSE_SERPAPI_URL": self.url,
            "TAGSENSE_SERPAPI_KEY": self.key,
            "TAGSENSE_BING_PAGES": str(self.counts[()]),
            "TAGSENSE_REQUESTS_PER_MINUTE": "1e9",
        }

    def _documented(self, asked):
        if asked.get("api_key") != self.key:
            return 401, {}, json.dumps({"error": "Invalid API key."})
        success = {"search_metadata": {"status": "Success"}}
        if pages := self._pages(asked):
            return success | {"search_information": {"total_results": pages}}
        return success | {
            "search_information": {"organic_results_state": "Fully empty"},
            "error": "Bing hasn't returned any results for this query.",
        }
