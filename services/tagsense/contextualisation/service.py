from collections.abc import Iterator, Sequence

from tagsense.clustering.service import ClusteringService
from tagsense.contextualisation.profiles import find_profile
from tagsense.contextualisation.resolving import Resolver, complete_weighting, contextualised
from tagsense.core import limits
from tagsense.core.builds import Build
from tagsense.core.choices import or_default
from tagsense.core.configuration import complete
from tagsense.core.errors import InvalidArgumentError
from tagsense.core.paging import Page
from tagsense.core.senses import SenseTable
from tagsense.core.store import Store
from tagsense.core.version import Version
from tagsense.v1 import contextualisation_pb2 as pb
from tagsense.v1.clustering_pb2 import BatchGetSensesRequest, GetSensesRequest
from tagsense.v1.common_pb2 import METHOD_CTAG, SPACE_ITEMS, Configuration, Sense, Space

_CHUNK_BYTES = 1 << 20


class ContextualisationService:
    def __init__(self, store: Store, clustering: ClusteringService) -> None:
        self._store = store
        self._clustering = clustering

    def resolve(self, request: pb.ResolveRequest) -> pb.ResolveResponse:
        configuration = complete(request.configuration)
        version = self._store.open(request.dataset, request.version)
        folksonomy = version.folksonomy
        tag = folksonomy.tag_id(request.tag)
        profile = find_profile(folksonomy, request.profile, complete_weighting(request.scoring))
        found = self._clustering.get_senses(
            GetSensesRequest(
                dataset=version.dataset,
                version=version.id,
                tag=request.tag,
                configuration=configuration,
            )
        )
        build = version.find_build(configuration) or Build(
            SenseTable.from_messages(folksonomy, {tag: found.senses})
        )
        resolver = Resolver(folksonomy, build, request.scoring)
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
        configuration = complete(request.configuration)
        page = Page.parse(request.page_token, request.page_size, request.version)
        version = self._store.open(request.dataset, page.version)
        profile = find_profile(
            version.folksonomy, request.profile, complete_weighting(request.scoring)
        )
        tags, weights = (column[page.rows] for column in profile.heaviest_first())
        build = version.find_build(configuration) or self._ask(
            version, tags.tolist(), configuration
        )
        resolver = Resolver(version.folksonomy, build, request.scoring)
        return pb.ContextualiseResponse(
            tags=resolver.resolve_each(tags, weights, profile.row),
            unknown_tags=profile.unknown_tags if page.start == 0 else [],
            next_page_token=page.next_token(len(profile.row.tags.ids), version.id),
            version=version.id,
        )

    def export(self, request: pb.ExportRequest) -> Iterator[pb.ExportResponse]:
        from tagsense.contextualisation import exporting  # polars is too slow to load for a query
        from tagsense.core.tables import Tables

        configuration = complete(request.configuration)
        or_default(Space, request.by, SPACE_ITEMS)
        if not 0 <= request.min_confidence <= 1:
            raise InvalidArgumentError("The minimum confidence must be from 0 to 1.")
        file_format = or_default(pb.FileFormat, request.format, pb.FILE_FORMAT_CSV)
        version = self._store.open(request.dataset, request.version)
        resolver = Resolver(version.folksonomy, version.build(configuration), request.scoring)
        rows = exporting.label_assignments(Tables.read(version), resolver, request)
        with self._store.scratch.folder() as folder, (folder / "export").open("w+b") as file:
            exporting.write(rows, pb.FileFormat.Value(file_format), file)
            file.seek(0)
            while data := file.read(_CHUNK_BYTES):
                yield pb.ExportResponse(data=data, rows=len(rows), version=version.id)

    def _ask(self, version: Version, tags: list[int], configuration: Configuration) -> Build:
        """The senses of some tags, where there is no build to read them from."""
        if configuration.method != METHOD_CTAG:
            return version.build(configuration)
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
        return Build(SenseTable.from_messages(version.folksonomy, senses))
