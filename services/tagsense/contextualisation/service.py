from collections.abc import Iterator, Sequence

from tagsense.clustering.service import ClusteringService
from tagsense.contextualisation.profiles import find_profile
from tagsense.contextualisation.resolving import Resolver, contextualised
from tagsense.core import limits
from tagsense.core.choices import or_default
from tagsense.core.configuration import complete
from tagsense.core.paging import Page
from tagsense.core.senses import SenseTable
from tagsense.core.store import Store
from tagsense.core.version import Version
from tagsense.v1 import contextualisation_pb2 as pb
from tagsense.v1.clustering_pb2 import BatchGetSensesRequest, GetSensesRequest
from tagsense.v1.common_pb2 import SPACE_ITEMS, Configuration, Sense, Space

_CHUNK_BYTES = 1 << 20


class ContextualisationService:
    def __init__(self, store: Store, clustering: ClusteringService) -> None:
        self._store = store
        self._clustering = clustering

    def resolve(self, request: pb.ResolveRequest) -> pb.ResolveResponse:
        configuration, scoring = complete(request.configuration), _complete(request.scoring)
        version = self._store.open(request.dataset, request.version)
        folksonomy = version.folksonomy
        tag = folksonomy.tag_id(request.tag)
        profile = find_profile(folksonomy, request.profile, scoring.weighting)
        found = self._clustering.get_senses(
            GetSensesRequest(
                dataset=version.dataset,
                version=version.id,
                tag=request.tag,
                configuration=configuration,
            )
        )
        table = version.find_build(configuration) or SenseTable.from_messages(
            folksonomy, {tag: found.senses}
        )
        resolver = Resolver(folksonomy, table, scoring.scorer)
        matches, informed = resolver.rank(tag, list(found.senses), profile.row)
        tags, weights = profile.heaviest_first()
        label = matches[0].sense.label if matches else ""
        return pb.ResolveResponse(
            tag=found.tag,
            matches=matches,
            unknown_tags=profile.unknown_tags,
            no_evidence=not informed,
            contextualised=contextualised(found.tag, label, len(matches)),
            profile=folksonomy.weighted_tags(tags[: limits.PAGE_SIZE], weights[: limits.PAGE_SIZE]),
            configuration=configuration,
            version=version.id,
        )

    def contextualise(self, request: pb.ContextualiseRequest) -> pb.ContextualiseResponse:
        configuration, scoring = complete(request.configuration), _complete(request.scoring)
        page = Page.parse(request.page_token, request.page_size, request.version)
        version = self._store.open(request.dataset, page.version)
        profile = find_profile(version.folksonomy, request.profile, scoring.weighting)
        tags, weights = (column[page.rows] for column in profile.heaviest_first())
        table = version.find_build(configuration) or self._ask(
            version, tags.tolist(), configuration
        )
        resolver = Resolver(version.folksonomy, table, scoring.scorer)
        return pb.ContextualiseResponse(
            tags=resolver.resolve_each(tags, weights, profile.row),
            unknown_tags=profile.unknown_tags if page.start == 0 else [],
            next_page_token=page.next_token(len(profile.row.ids), version.id),
            version=version.id,
        )

    def export(self, request: pb.ExportRequest) -> Iterator[pb.ExportResponse]:
        from tagsense.contextualisation import exporting  # polars is too slow to load for a query
        from tagsense.core.tables import Tables

        configuration, scoring = complete(request.configuration), _complete(request.scoring)
        by = Space.Value(or_default(Space, request.by, SPACE_ITEMS))
        file_format = or_default(pb.FileFormat, request.format, pb.FILE_FORMAT_CSV)
        version = self._store.open(request.dataset, request.version)
        resolver = Resolver(version.folksonomy, version.build(configuration), scoring.scorer)
        rows = exporting.label_assignments(Tables.read(version), resolver, by, scoring.weighting)
        with self._store.scratch.folder() as folder, (folder / "export").open("w+b") as file:
            exporting.write(rows, pb.FileFormat.Value(file_format), file)
            file.seek(0)
            while data := file.read(_CHUNK_BYTES):
                yield pb.ExportResponse(data=data, rows=len(rows), version=version.id)

    def _ask(self, version: Version, tags: list[int], configuration: Configuration) -> SenseTable:
        """The senses of some tags, where there is no build to read them from."""
        senses: dict[int, Sequence[Sense]] = {}
        for start in range(0, len(tags), limits.SENSES_BATCH):
            batch = tags[start : start + limits.SENSES_BATCH]
            request = BatchGetSensesRequest(
                dataset=version.dataset,
                version=version.id,
                tags=[version.folksonomy.tags[tag] for tag in batch],
                configuration=configuration,
            )
            results = self._clustering.batch_get_senses(request).results
            senses |= {tag: result.senses for tag, result in zip(batch, results, strict=True)}
        return SenseTable.from_messages(version.folksonomy, senses)


def _complete(asked: pb.Scoring) -> pb.Scoring:
    return pb.Scoring(
        weighting=or_default(pb.Weighting, asked.weighting, pb.WEIGHTING_TF),
        scorer=or_default(pb.Scorer, asked.scorer, pb.SCORER_COSINE),
    )
