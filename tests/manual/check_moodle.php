<?php
// Run by check_moodle.py: imports a quiz into a new course, and submits the attempts to the engine.

define('CLI_SCRIPT', true);
[, $configPath, $quizPath, $attemptsPath] = $argv;
require $configPath;
require_once "$CFG->dirroot/course/lib.php";
require_once "$CFG->libdir/questionlib.php";
require_once "$CFG->dirroot/question/format.php";
require_once "$CFG->dirroot/question/format/xml/format.php";

// Gap weights are rounded to hundredths of a point.
const MARK_TOLERANCE = 0.011;

\core\session\manager::set_user(get_admin());
$name = uniqid('srmdrill');
$course = create_course((object) ['fullname' => $name, 'shortname' => $name, 'category' => 1]);
// From Moodle 5, a question bank is an activity.
$bankHelper = \core_question\local\bank\question_bank_helper::class;
$context = class_exists($bankHelper)
    ? $bankHelper::create_default_open_instance($course, $name)->context
    : context_course::instance($course->id);
$PAGE->set_context($context);
$PAGE->set_url('/');

$importer = new qformat_xml();
$importer->setCategory(
    question_get_default_category($context->id, true) ?: question_make_default_categories([$context])
);
$importer->setContexts([$context]);
$importer->setCourse($course);
$importer->setFilename($quizPath);
$importer->setMatchgrades('error');
$importer->setCatfromfile(true);
$importer->setStoponerror(true);
$importer->set_display_progress(false);
if (!$importer->importprocess()) {
    exit(1);
}

function submit_attempt(int $questionId, array $responses, context $context): question_usage_by_activity {
    $usage = question_engine::make_questions_usage_by_activity('core_question_preview', $context);
    $usage->set_preferred_behaviour('deferredfeedback');
    $question = question_bank::load_question($questionId);
    $usage->start_question($usage->add_question($question));
    $fields = array_keys($question->get_expected_data());
    $usage->process_action(1, array_combine($fields, array_map('strval', $responses)));
    $usage->finish_all_questions();
    return $usage;
}

// Returns the text of the reviewed question and its popovers.
function render_review_text(question_usage_by_activity $usage): string {
    $html = $usage->render_question(1, new question_display_options());
    preg_match_all('/data-(?:bs-)?content="([^"]*)"/', $html, $popovers);
    return html_entity_decode(strip_tags($html . html_entity_decode(implode(' ', $popovers[1]))));
}

$questionIds = array_slice($importer->questionids, 1); // The first is the instructions.
$attemptCount = $feedbackCount = $failureCount = 0;
$solutions = simplexml_load_file($quizPath)->xpath('//generalfeedback/text');
foreach (array_combine($questionIds, $solutions) as $questionId => $solution) {
    if (question_bank::load_question($questionId)->generalfeedback !== (string) $solution) {
        $failureCount++;
        echo "the import changed the solution of question $questionId\n";
    }
}
$attemptsByQuestion = array_combine($questionIds, json_decode(file_get_contents($attemptsPath)));
foreach ($attemptsByQuestion as $questionId => $attempts) {
    foreach ($attempts as $attempt) {
        $usage = submit_attempt($questionId, $attempt->responses, $context);
        $mark = $usage->get_question_fraction(1);
        $tolerance = $attempt->minimum == 1 ? 0 : MARK_TOLERANCE;
        $isExpected = $mark >= $attempt->minimum - $tolerance && $mark <= $attempt->maximum + $tolerance;
        if ($attempt->feedback) {
            $feedbackCount++;
            $isExpected = $isExpected && str_contains(render_review_text($usage), $attempt->feedback);
        }
        $attemptCount++;
        if (!$isExpected) {
            $failureCount++;
            echo $usage->get_question(1)->name, ": marked $mark for ", json_encode($attempt), "\n";
        }
    }
}
echo "Moodle $CFG->release, course $course->id: ", count($questionIds), " questions, ",
    "$attemptCount attempts, $feedbackCount with feedback checked, $failureCount failed\n";
exit($failureCount ? 1 : 0);
