from collections.abc import Iterator

import numpy as np

from tagsense.clustering.service import ClusteringService
from tagsense.contextualisation.profiles import (
    Notes,
    find_distinct_profiles,
    find_profiles,
    heaviest_first,
)
from tagsense.contextualisation.published import Steps
from tagsense.contextualisation.resolvers import Resolvers
from tagsense.contextualisation.resolving import Resolver
from tagsense.contextualisation.reviewing import describe_items, doubtful_first
from tagsense.contextualisation.searching import Hits, describe_page, rank_items, split_query
from tagsense.core import limits
from tagsense.core.cache import Cache
from tagsense.core.choices import or_default
from tagsense.core.configuration import complete
from tagsense.core.errors import InvalidArgumentError
from tagsense.core.paging import Page
from tagsense.core.store import Store
from tagsense.core.text import normalise_tag
from tagsense.core.version import Version
from tagsense.v1 import contextualisation_pb2 as pb
from tagsense.v1.common_pb2 import SPACE_ITEMS, Space

_CHUNK_BYTES = 1 << 20
_SEARCH_PAGE = 20
_PROFILE_SHOWN = 200
_DECIDERS = {0.0: pb.EVIDENCE_OWN, 1.0: pb.EVIDENCE_FRIENDS}  # by the friends' weight


class ContextualisationService:
    def __init__(self, store: Store, cache: Cache, clustering: ClusteringService) -> None:
        self._store = store
        self._resolvers = Resolvers(cache, clustering)

    def resolve(self, request: pb.ResolveRequest) -> pb.ResolveResponse:
        version = self._store.open(request.dataset, request.version)
        return self._resolve(version, request.tag, request)[0]

    def search(self, request: pb.SearchRequest) -> pb.SearchResponse:
        page = Page.parse(request.page_token, request.page_size or _SEARCH_PAGE, request.version)
        version = self._store.open(request.dataset, page.version)
        name, sense = split_query(version.folksonomy, request.tag)
        resolved, resolver, tag = self._resolve(version, name, request)
        resolved.ClearField("profile")
        hits = [Hits(resolver, tag, *rank_items(resolver, tag, sense, resolved))]
        for synonym in [] if sense else version.verdicts.synonyms(resolved.tag):
            if version.folksonomy.find_tag(synonym) is not None:
                meant, resolver, tag = self._resolve(version, synonym, request)
                hits.append(Hits(resolver, tag, *rank_items(resolver, tag, "", meant)))
        described, total = describe_page(hits, page.rows)
        page = page.fitted(described)
        return pb.SearchResponse(
            items=described[: page.stop - page.start],
            total=total,
            resolved=resolved,
            next_page_token=page.next_token(total, version.id),
            version=version.id,
        )

    def recommend(self, request: pb.RecommendRequest) -> pb.RecommendResponse:
        from tagsense.contextualisation import recommending  # scipy is too slow to load for a query

        limits.check("The limit", request.limit, limits.PAGE_SIZE)
        version = self._store.open(request.dataset, request.version)
        scoring = recommending.with_default_weighting(request.scoring)
        resolver = self._resolvers.built(version, complete(request.configuration), scoring)
        user = version.folksonomy.user_id(request.user)
        recommender = recommending.recommender_for(resolver)
        items = recommender.recommend(user, request.limit or 10, not request.without_senses)
        return pb.RecommendResponse(items=items, version=version.id)

    def batch_resolve(self, request: pb.BatchResolveRequest) -> pb.BatchResolveResponse:
        limits.check("The number of questions", len(request.questions), limits.QUESTIONS)
        names = [question.tag for question in request.questions]
        asked = [question.profile for question in request.questions]
        typed = sum(len(profile.tags) for profile in asked)
        limits.check("The number of typed tags", typed, limits.TYPED_TAGS_PER_BATCH)
        version, notes = self._store.open(request.dataset, request.version), Notes()
        folksonomy = version.folksonomy
        tags = [-1 if tag is None else tag for tag in map(folksonomy.find_tag, names)]
        profiles, owners = find_distinct_profiles(folksonomy, asked, request.scoring, notes)
        resolver = self._resolvers.for_tags(
            version, complete(request.configuration), request.scoring, tags
        )
        reply = pb.BatchResolveResponse(version=version.id)
        resolver.resolve_each(
            np.array(tags, np.int32), profiles, owners, request.explain, reply.tags
        )
        for place in [place for place, tag in enumerate(tags) if tag < 0]:
            name = normalise_tag(names[place])
            reply.tags[place].tag = reply.tags[place].contextualised = name
            notes.unknown[name] = None
        reply.unknown_tags.extend(notes.unknown)
        return reply

    def contextualise(self, request: pb.ContextualiseRequest) -> pb.ContextualiseResponse:
        page = Page.parse(
            request.page_token, request.page_size, request.version, limits.PROFILE_PAGE_SIZE
        )
        version, notes = self._store.open(request.dataset, page.version), Notes()
        own = profile = find_profiles(version.folksonomy, [request.profile], request.scoring, notes)
        if request.profile.user:  # friends are evidence, but their tags are not the user's
            alone = pb.Scoring(weighting=request.scoring.weighting, evidence=pb.EVIDENCE_OWN)
            own = find_profiles(version.folksonomy, [request.profile], alone, notes)
        tags, weights = (column[page.rows] for column in heaviest_first(own.tags))
        reply = pb.ContextualiseResponse(
            unknown_tags=notes.unknown if page.start == 0 else [], version=version.id
        )
        configuration = complete(request.configuration)
        resolver = self._resolvers.for_tags(version, configuration, request.scoring, tags.tolist())
        resolver.resolve_each(tags, profile, np.zeros(len(tags), np.int32), True, reply.tags)
        for answer, weight in zip(reply.tags, weights.tolist(), strict=True):
            answer.weight = weight
        page = page.fitted(reply.tags)
        del reply.tags[page.stop - page.start :]
        reply.next_page_token = page.next_token(len(own.tags.ids), version.id)
        return reply

    def list_tagged_items(self, request: pb.ListTaggedItemsRequest) -> pb.ListTaggedItemsResponse:
        page = Page.parse(request.page_token, request.page_size, request.version)
        version = self._store.open(request.dataset, page.version)
        tag = version.folksonomy.tag_id(request.tag)
        resolver = self._resolvers.for_tags(
            version, complete(request.configuration), request.scoring, [tag]
        )
        items = doubtful_first(resolver, tag, request.sense)
        described = describe_items(resolver, tag, items[page.rows])
        page = page.fitted(described)
        return pb.ListTaggedItemsResponse(
            items=described[: page.stop - page.start],
            total=len(items),
            next_page_token=page.next_token(len(items), version.id),
            version=version.id,
        )

    def export(self, request: pb.ExportRequest) -> Iterator[pb.ExportResponse]:
        from tagsense.contextualisation import exporting  # polars is too slow to load for a query
        from tagsense.core.tables import Tables

        configuration = complete(request.configuration)
        or_default(Space, request.by, SPACE_ITEMS)  # refuses an unknown one
        or_default(pb.FileFormat, request.format, pb.FILE_FORMAT_CSV)  # likewise
        if not 0 <= request.min_confidence <= 1:
            raise InvalidArgumentError("The minimum confidence must be from 0 to 1.")
        version = self._store.open(request.dataset, request.version)
        resolver = Resolver(version.folksonomy, version.build(configuration), request.scoring)
        with self._store.scratch.folder() as folder, (folder / "export").open("w+b") as file:
            rows = exporting.export(Tables.read(version), resolver, request, file)
            file.seek(0)
            while data := file.read(_CHUNK_BYTES):
                yield pb.ExportResponse(data=data, rows=rows, version=version.id)

    def _resolve(
        self, version: Version, name: str, request: pb.ResolveRequest | pb.SearchRequest
    ) -> tuple[pb.ResolveResponse, Resolver, int]:
        configuration, scoring = complete(request.configuration), request.scoring
        steps, notes = Steps.of(scoring), Notes()
        resolver, senses = self._resolvers.for_one(
            version, configuration, scoring, name, request.profile, steps.alpha
        )
        folksonomy = resolver.folksonomy
        tag = folksonomy.tag_id(name)
        profile = find_profiles(folksonomy, [request.profile], scoring, notes)
        reply = pb.ResolveResponse(
            tag=folksonomy.tags[tag],
            unknown_tags=notes.unknown,
            version=version.id,
            friends=notes.friends,
            friends_weight=notes.friends_weight,
        )
        reply.configuration.CopyFrom(configuration)
        resolver.rank(tag, senses, profile, reply)
        steps.classify(reply)
        if not reply.no_evidence:
            reply.decided_by = _DECIDERS.get(notes.friends_weight, pb.EVIDENCE_BOTH)
        tags, weights = (column[:_PROFILE_SHOWN] for column in heaviest_first(profile.tags))
        for other, weight in zip(tags.tolist(), weights.tolist(), strict=True):
            reply.profile.add(tag=folksonomy.tags[other], weight=weight)
        return reply, resolver, tag
