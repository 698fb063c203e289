"""A QTI 1.2 package for Canvas: a question group for each pool, and an item for each variant."""

from collections.abc import Sequence
from contextlib import suppress
from hashlib import sha256
from xml.etree.ElementTree import Element

from srmdrill.classroom.export.paper_files import create_zip_archive
from srmdrill.classroom.quizzes.numeric_rules import Interval, format_decimal, list_numeric_rules
from srmdrill.classroom.quizzes.options import list_options, seed_problem_rng
from srmdrill.classroom.quizzes.quiz import Pool, Quiz, write_number_instruction, write_stem
from srmdrill.classroom.quizzes.xml_files import FigureFiles, add_element, serialize_xml
from srmdrill.core.multiple_choice import is_single_number
from srmdrill.core.problem import Problem
from srmdrill.core.response_types import get_entries
from srmdrill.core.tolerance import THREE_DIGITS
from srmdrill.document.blocks import Paragraph
from srmdrill.errors import InputError
from srmdrill.generation.generator import add_options_to_all
from srmdrill.grading.verdicts import Verdict
from srmdrill.numeric.scalars import ZERO, Rational, compute_exponent, round_to_places
from srmdrill.rendering.html import HtmlRenderer
from srmdrill.rendering.progress_bar import track_progress

# Canvas discards a longer question text.
MAX_STEM_LENGTH = 16_000
_MAX_TITLE_LENGTH = 255
# Canvas rounds a response to four decimal places, and reads any other text as 0.
_TYPED_PLACE_COUNT = 4
_FIGURE_DIRECTORY = "figures"
_RESPONSE_ID = "response1"
_QTI_NAMESPACE = "http://www.imsglobal.org/xsd/ims_qtiasiv1p2"
_MANIFEST_NAMESPACE = "http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1"
_CANVAS_NAMESPACE = "http://canvas.instructure.com/xsd/cccv1p0"
_SETTINGS_RESOURCE_TYPE = "associatedcontent/imscc_xmlv1p1/learning-application-resource"


def render_canvas_quiz(quiz: Quiz) -> bytes:
    # Canvas takes an identifier that it has already imported for the same quiz.
    fingerprint = repr((quiz.title, quiz.set_id, [len(pool.variants) for pool in quiz.pools]))
    quiz_id = f"g{sha256(fingerprint.encode()).hexdigest()[:32]}"
    figures = FigureFiles(f"%24IMS-CC-FILEBASE%24/{_FIGURE_DIRECTORY}/")
    renderer = HtmlRenderer(figures.add_figure)
    root = Element("questestinterop", xmlns=_QTI_NAMESPACE)
    assessment = add_element(
        root, "assessment", ident=quiz_id, title=quiz.title[:_MAX_TITLE_LENGTH]
    )
    section = add_element(assessment, "section", ident="root_section")
    for number, pool in enumerate(track_progress(quiz.pools, "Writing the quiz"), 1):
        group_id = f"{quiz_id}q{number}"
        group = add_element(section, "section", ident=group_id, title=pool.name)
        selection = add_element(group, "selection_ordering/selection")
        add_element(selection, "selection_number", "1")
        add_element(selection, "selection_extension/points_per_item", _format_points(pool.points))
        for index, problem in enumerate(pose_variants(pool)):
            item_id = f"{group_id}v{index + 1}"
            item = add_element(group, "item", ident=item_id, title=pool.format_variant_name(index))
            _write_item(item, quiz, problem, renderer)
            problem.clear_outcomes()
    paths = f"{quiz_id}/{quiz_id}.xml", f"{quiz_id}/assessment_meta.xml"
    figure_files = {f"{_FIGURE_DIRECTORY}/{name}": svg for name, svg in figures.items()}
    documents = {
        "imsmanifest.xml": _build_manifest(quiz_id, *paths, list(figure_files)),
        paths[0]: root,
        paths[1]: _build_settings(quiz, quiz_id, renderer),
    }
    files = {path: serialize_xml(document) for path, document in documents.items()}
    return create_zip_archive(files | figure_files)


def pose_variants(pool: Pool) -> Sequence[Problem]:
    """If one variant needs options then all get them, so that the format is no hint."""
    return (
        pool.variants
        if all(map(_can_be_typed, pool.variants))
        else [_add_options(problem) for problem in pool.variants]
    )


def _can_be_typed(problem: Problem) -> bool:
    part = problem.final_part
    if not is_single_number(part):
        return False
    (key,) = get_entries(problem.key[part.name])
    digit_count = max(part.tolerance.digit_count, THREE_DIGITS.digit_count)
    return bool(key) and digit_count - 1 - compute_exponent(key) <= _TYPED_PLACE_COUNT


def _add_options(problem: Problem) -> Problem:
    with suppress(InputError):
        return add_options_to_all(seed_problem_rng(problem, "canvas"), [problem])[0]
    if problem.final_part.response_type.is_numeric and not _can_be_typed(problem):
        raise InputError(
            f"problem {problem.id}: Canvas cannot mark its answer as a typed number, and no five "
            "options were found for it. Remove it, or use --lms moodle."
        )
    return problem


def _format_points(points: Rational) -> str:
    return format_decimal(round_to_places(points, 4))


def _write_item(item: Element, quiz: Quiz, problem: Problem, renderer: HtmlRenderer) -> None:
    part, stem = problem.final_part, write_stem(problem)
    is_numeric = part.response_type.is_numeric
    metadata = add_element(item, "itemmetadata/qtimetadata")
    for label, entry in (
        ("question_type", "numerical_question" if is_numeric else "multiple_choice_question"),
        ("points_possible", _format_points(problem.points)),
    ):
        field = add_element(metadata, "qtimetadatafield")
        add_element(field, "fieldlabel", label)
        add_element(field, "fieldentry", entry)
    stem += [Paragraph(part.prompt)] * (not problem.has_options)
    stem_html = renderer.render_blocks(stem + write_number_instruction([part]))
    if len(stem_html) > MAX_STEM_LENGTH:
        raise InputError(
            f"problem {problem.id}: its statement is {len(stem_html):,} characters of HTML, past "
            f"Canvas’s limit of {MAX_STEM_LENGTH:,}. Shorten it, or use --lms moodle."
        )
    presentation = add_element(item, "presentation")
    _add_html(presentation, stem_html)
    processing = add_element(item, "resprocessing")
    limits = {"maxvalue": "100", "minvalue": "0"}
    add_element(processing, "outcomes/decvar", **limits, varname="SCORE", vartype="Decimal")
    solution = renderer.render_blocks(quiz.write_general_feedback(problem))
    add_element(_add_feedback(item, processing, "general_fb", solution), "other")
    if is_numeric:
        _add_numeric_response(presentation, processing, problem)
        return
    response = add_element(presentation, "response_lid", ident=_RESPONSE_ID, rcardinality="Single")
    choices = add_element(response, "render_choice")
    options = list(enumerate(list_options(problem, part), 1))
    for number, option in options:
        choice = add_element(choices, "response_label", ident=str(number))
        _add_html(choice, renderer.render_prose(option.label))
        if feedback := renderer.render_prose(option.feedback):
            condition = _add_feedback(item, processing, f"{number}_fb", feedback)
            add_element(condition, "varequal", str(number), respident=_RESPONSE_ID)
    (key_number,) = [number for number, option in options if option.is_correct]
    add_element(_add_credit(processing), "varequal", str(key_number), respident=_RESPONSE_ID)


def _add_numeric_response(presentation: Element, processing: Element, problem: Problem) -> None:
    response = add_element(presentation, "response_str", ident=_RESPONSE_ID, rcardinality="Single")
    box = add_element(response, "render_fib", fibtype="Decimal")
    add_element(box, "response_label", ident="answer1")
    for center, radius in _list_correct_intervals(problem):
        alternatives = add_element(_add_credit(processing), "or")
        add_element(alternatives, "varequal", format_decimal(center), respident=_RESPONSE_ID)
        bounds = add_element(alternatives, "and")
        add_element(bounds, "vargte", format_decimal(center - radius), respident=_RESPONSE_ID)
        add_element(bounds, "varlte", format_decimal(center + radius), respident=_RESPONSE_ID)


def _list_correct_intervals(problem: Problem) -> list[Interval]:
    """Canvas credits every interval listed, so one that a misconception preempts is omitted."""
    correct: list[Interval] = []
    wrong: list[Interval] = []
    for interval, verdict, _ in list_numeric_rules(problem, problem.final_part):
        if verdict is Verdict.WRONG:
            wrong.append(interval)
        elif verdict is Verdict.CORRECT and not any(map(interval.overlaps, wrong)):
            correct.append(interval)
    return correct


def _add_html(parent: Element, html: str) -> None:
    add_element(parent, "material/mattext", f"<div>{html}</div>", texttype="text/html")


def _add_credit(processing: Element) -> Element:
    """Returns the element that takes the condition for full credit."""
    rule = add_element(processing, "respcondition", **{"continue": "No"})
    condition = add_element(rule, "conditionvar")
    add_element(rule, "setvar", "100", action="Set", varname="SCORE")
    return condition


def _add_feedback(item: Element, processing: Element, feedback_id: str, html: str) -> Element:
    """Returns the element that takes the condition on which `html` is shown."""
    _add_html(add_element(add_element(item, "itemfeedback", ident=feedback_id), "flow_mat"), html)
    rule = add_element(processing, "respcondition", **{"continue": "Yes"})
    condition = add_element(rule, "conditionvar")
    add_element(rule, "displayfeedback", feedbacktype="Response", linkrefid=feedback_id)
    return condition


def _build_settings(quiz: Quiz, quiz_id: str, renderer: HtmlRenderer) -> Element:
    root = Element("quiz", identifier=quiz_id, xmlns=_CANVAS_NAMESPACE)
    settings = {
        "title": quiz.title[:_MAX_TITLE_LENGTH],
        "description": renderer.render_blocks(quiz.write_instructions()),
        "quiz_type": "assignment",
        "points_possible": _format_points(sum([pool.points for pool in quiz.pools], ZERO)),
        # The solutions name options by their letters.
        "shuffle_answers": "false",
        "allowed_attempts": "1",
        "show_correct_answers": "true",
        "available": "false",
    }
    for tag, text in settings.items():
        add_element(root, tag, text)
    return root


def _build_manifest(
    quiz_id: str, quiz_path: str, settings_path: str, figure_paths: Sequence[str]
) -> Element:
    root = Element("manifest", identifier=f"{quiz_id}m", xmlns=_MANIFEST_NAMESPACE)
    metadata = add_element(root, "metadata")
    add_element(metadata, "schema", "IMS Content")
    add_element(metadata, "schemaversion", "1.1.3")
    add_element(root, "organizations")
    resources = add_element(root, "resources")
    assessment = add_element(resources, "resource", identifier=quiz_id, type="imsqti_xmlv1p2")
    add_element(assessment, "file", href=quiz_path)
    add_element(assessment, "dependency", identifierref=f"{quiz_id}r0")
    files = [(settings_path, _SETTINGS_RESOURCE_TYPE), *[(p, "webcontent") for p in figure_paths]]
    for index, (path, resource_type) in enumerate(files):
        resource = add_element(
            resources, "resource", identifier=f"{quiz_id}r{index}", type=resource_type, href=path
        )
        add_element(resource, "file", href=path)
    return root
