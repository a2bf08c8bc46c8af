"""The service, set to a count server of the test's own."""

import os
from unittest.mock import patch

from tagsense.core.cache import Cache
from tagsense.core.settings import Settings
from tagsense.core.store import Store
from tagsense.server.services import wire
from tagsense.v1 import web_distance_pb2 as pb


class Asker:
    def __init__(self, server, home, cache=None, **settings):
        with patch.dict(os.environ, server.variables):
            settings = Settings(home=home, **settings)
        self.service = wire(settings, Store(home), cache or Cache()).web_distance
        self._provider = f"PROVIDER_{server.provider.upper()}"

    def distance(self, a="horse", b="rider", **counting):
        counting = pb.Counting(provider=self._provider, **counting)
        request = pb.GetDistanceRequest(a=a, b=b, counting=counting)
        return self.service.get_distance(request).distance

    def matrix(self, *tags):
        counting = pb.Counting(provider=self._provider)
        return self.service.get_matrix(pb.GetMatrixRequest(tags=tags, counting=counting))

    def exported(self):
        replies = self.service.export_counts(pb.ExportCountsRequest())
        return [stored for reply in replies for stored in reply.counts]

    def adopt(self, counts, days_older=0):
        for stored in counts:
            stored.count.counted_at.seconds -= days_older * 24 * 3600
        return self.service.import_counts([pb.ImportCountsRequest(counts=counts)])
