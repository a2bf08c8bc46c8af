"""Finds the senses that a request needs: in a build, or by asking the clustering service."""

import re
from collections.abc import Sequence

from tagsense.clustering.service import ClusteringService
from tagsense.contextualisation.published import merged
from tagsense.contextualisation.resolving import Resolver
from tagsense.core import limits
from tagsense.core.cache import Cache
from tagsense.core.errors import InvalidArgumentError
from tagsense.core.likes import keywords
from tagsense.core.lookups import cached_senses
from tagsense.core.memo import memo
from tagsense.core.text import normalise_tag
from tagsense.core.version import Version
from tagsense.v1.clustering_pb2 import BatchGetSensesRequest, GetSensesRequest, GetSensesResponse
from tagsense.v1.common_pb2 import METHOD_CTAG, METHOD_FLICKR, METHOD_USAGE, Configuration, Sense
from tagsense.v1.contextualisation_pb2 import Profile, Scoring


class Resolvers:
    def __init__(self, cache: Cache, clustering: ClusteringService) -> None:
        self._cache = cache
        self._clustering = clustering
        self._built = memo(16)(_built)

    def built(self, version: Version, configuration: Configuration, scoring: Scoring) -> Resolver:
        return self._built(
            version, configuration.SerializeToString(), scoring.weighting, scoring.scorer
        )

    def for_tags(
        self, version: Version, configuration: Configuration, scoring: Scoring, tags: list[int]
    ) -> Resolver:
        """For the build; or, where ctag has none, for the senses of `tags` alone."""
        if configuration.method == METHOD_FLICKR:
            raise InvalidArgumentError(
                "Flickr's clusters come a tag at a time: use senses, resolve or search."
            )
        if configuration.method != METHOD_CTAG or version.find_build(configuration):
            return self.built(version, configuration, scoring)
        tags = sorted(set(tags) - {-1})
        replies = self._senses(version, configuration, tags)
        senses = {tag: reply.senses for tag, reply in zip(tags, replies, strict=True)}
        return Resolver.from_messages(version.folksonomy, senses, scoring)

    def for_one(
        self,
        version: Version,
        configuration: Configuration,
        scoring: Scoring,
        name: str,
        profile: Profile,
        alpha: float | None,
    ) -> tuple[Resolver, Sequence[Sense]]:
        """Also gives the tag's senses, merged by `alpha` if there is one."""
        folksonomy = version.folksonomy
        senses: Sequence[Sense]
        if alpha is not None and configuration.method == METHOD_USAGE and not scoring.scorer:
            raise InvalidArgumentError("With --alpha, choose --scorer cosine, dot or dice.")
        if configuration.method == METHOD_FLICKR:
            request = GetSensesRequest(
                dataset=version.dataset, version=version.id, tag=name, configuration=configuration
            )
            senses = self._clustering.get_senses(request).senses
            folksonomy = folksonomy.extended({name, *_tags_named(senses, profile)})
        else:
            tag = folksonomy.tag_id(name)
            (reply,) = self._senses(version, configuration, [tag])
            senses, build = reply.senses, version.find_build(configuration)
            if build and reply.revision != version.log.revision:  # a decision landed meanwhile
                senses = build.messages(folksonomy, tag)
            # Alpha could merge away the sense that an item is pinned to, so pins overrule it.
            pins = build and tag in build.corrections and build.corrections[tag].pinned
            if build and (alpha is None or pins):
                return self.built(version, configuration, scoring), senses
        if alpha is not None:
            senses = merged(senses, alpha)
        by_tag = {folksonomy.tag_id(name): senses}
        return Resolver.from_messages(folksonomy, by_tag, scoring), senses

    def _senses(
        self, version: Version, configuration: Configuration, tags: list[int]
    ) -> list[GetSensesResponse]:
        def ask(missing: list[int]) -> list[GetSensesResponse]:
            results: list[GetSensesResponse] = []
            for start in range(0, len(missing), limits.SENSES_BATCH):
                batch = missing[start : start + limits.SENSES_BATCH]
                request = BatchGetSensesRequest(
                    dataset=version.dataset,
                    version=version.id,
                    tags=[version.folksonomy.tags[tag] for tag in batch],
                    configuration=configuration,
                )
                results += self._clustering.batch_get_senses(request).results
            return results

        return cached_senses(self._cache, version, tags, configuration, ask, owner=False)


def _tags_named(senses: Sequence[Sense], profile: Profile) -> set[str]:
    """By Flickr's clusters or by the profile, whether or not the dataset has them."""
    size = len(profile.tags) + len(profile.likes)
    limits.check("The size of the profile", size, limits.PROFILE_TAGS)
    listed = {member.tag for sense in senses for member in sense.tags}
    liked = {word for like in profile.likes for word in _liked(like, listed)}
    return listed | liked | {sense.label for sense in senses} | {t.tag for t in profile.tags}


def _liked(like: str, listed: set[str]) -> list[str]:
    """The like's words, and those runs of them that the clusters list."""
    text = normalise_tag(like)
    words = {*text.split(), *re.findall(r"\w+", text)}
    return [word for word in keywords(like) if word in listed or word in words]


def _built(version: Version, configuration: bytes, weighting: int, scorer: int) -> Resolver:
    build = version.build(Configuration.FromString(configuration))
    return Resolver(version.folksonomy, build, Scoring(weighting=weighting, scorer=scorer))  # type: ignore[arg-type]
