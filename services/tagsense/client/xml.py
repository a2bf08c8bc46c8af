"""Replies in the XML formats of other tools."""

import re
from typing import BinaryIO
from xml.etree import ElementTree

from tagsense.core.configuration import build_name
from tagsense.v1.clustering_pb2 import GetGraphResponse
from tagsense.v1.contextualisation_pb2 import ResolveResponse


def _text(text: str) -> str:
    """XML 1.0 cannot hold these characters at all, so they are spelt out."""
    return re.sub("[\x00-\x08\x0b-\x1f\ufffe\uffff]", lambda match: ascii(match[0])[1:-1], text)


def ctag_xml(reply: ResolveResponse, dataset: str) -> str:
    """The reply of cTag's web service, which lists only the senses that the profile touches."""
    add = ElementTree.SubElement
    root = ElementTree.Element(
        "tag_contextualization_results", method=build_name(reply.configuration), dataset=dataset
    )
    tag = add(root, "tag", value=_text(reply.tag))
    profile, contexts = add(tag, "profile"), add(tag, "contexts")
    for entry in reply.profile:
        add(profile, "profile_tag", weight=f"{entry.weight:g}").text = _text(entry.tag)
    for match in reply.matches:
        if match.score > 0 and not reply.no_evidence:
            name = _text(match.sense.label)
            context = add(contexts, "context", name=name, similarity=f"{match.score:g}")
            for member in match.sense.tags:
                add(context, "context_tag", weight=f"{member.weight:g}").text = _text(member.tag)
    ElementTree.indent(root)
    return ElementTree.tostring(root, "unicode")


def write_graphml(reply: GetGraphResponse, file: BinaryIO) -> None:
    import networkx

    graph = networkx.Graph(tag=_text(reply.tag))
    for node in reply.nodes:
        name = _text(node.tag)
        graph.add_node(
            name,
            label=name,
            sense=_text(node.sense),
            sense_id=_text(node.sense_id),
            weight=node.weight,
        )
    graph.add_weighted_edges_from((_text(e.source), _text(e.target), e.weight) for e in reply.edges)
    networkx.write_graphml(graph, file)
