from tagsense.clustering import changes, deciding
from tagsense.core import limits
from tagsense.core.configuration import complete
from tagsense.core.errors import FailedPreconditionError, NotFoundError
from tagsense.core.memo import memo
from tagsense.core.paging import Page
from tagsense.core.store import Store
from tagsense.core.text import normalise_tag
from tagsense.core.version import Version
from tagsense.v1 import curation_pb2 as pb
from tagsense.v1.common_pb2 import Configuration


class CurationService:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._compare = memo(2)(_compare)

    def decide(self, request: pb.DecideRequest) -> pb.DecideResponse:
        limits.check("The number of decisions", len(request.decisions), limits.PAGE_SIZE)
        with self._store.deciding(request.dataset) as (version, log):
            if request.restore:
                stored = deciding.restore(log, list(request.decisions))
            else:
                stored = [deciding.decide(version, log, asked) for asked in request.decisions]
        version = self._store.open(request.dataset)
        return pb.DecideResponse(decisions=deciding.with_problems(version, stored))

    def list_decisions(self, request: pb.ListDecisionsRequest) -> pb.ListDecisionsResponse:
        page = Page.parse(request.page_token, request.page_size)
        version = self._store.open(request.dataset)
        tag = normalise_tag(request.tag)
        wanted = [d for d in version.log.decisions if not tag or tag == d.tag or tag in d.aliases]
        page = page.fitted(wanted[page.rows])
        return pb.ListDecisionsResponse(
            decisions=deciding.with_problems(version, wanted[page.rows]),
            next_page_token=page.next_token(len(wanted)),
            version=version.id,
        )

    def undo_decision(self, request: pb.UndoDecisionRequest) -> pb.UndoDecisionResponse:
        with self._store.deciding(request.dataset) as (_, log):
            for place, decision in enumerate(log.decisions):
                if decision.id == request.id:
                    return pb.UndoDecisionResponse(decision=log.decisions.pop(place))
            raise NotFoundError(f"There is no decision {request.id}.")

    def diff(self, request: pb.DiffRequest) -> pb.DiffResponse:
        page = Page.parse(request.page_token, request.page_size, request.to_version)
        new = self._store.open(request.dataset, page.version)
        if not (earlier := request.from_version or self._store.previous(request.dataset)):
            raise FailedPreconditionError(f"Dataset {request.dataset!r} has no earlier version.")
        old = self._store.open(request.dataset, earlier)
        found, kept = self._compare(old, new, complete(request.configuration).SerializeToString())
        if tag := normalise_tag(request.tag):
            found = [change for change in found if change.tag == tag]
        return pb.DiffResponse(
            changes=found[page.rows],
            total=len(found),
            kept=kept,
            from_version=old.id,
            to_version=new.id,
            next_page_token=page.next_token(len(found), new.id),
        )


def _compare(old: Version, new: Version, configuration: bytes) -> tuple[list[pb.Change], float]:
    before, after = (v.build(Configuration.FromString(configuration)) for v in (old, new))
    return changes.compare(old.folksonomy, before, new.folksonomy, after)
