"""One student's work, before it is run."""

from dataclasses import dataclass, field

from poker_companion.grading._download import File

CANVAS, MOODLE, GRADESCOPE = "Canvas", "Moodle", "Gradescope"


@dataclass
class Submission:
    #: Unique in the class, and the same in a later download.
    student: str
    name: str
    lms: str = ""
    lms_id: str = ""
    late: bool = False
    #: By how much, where the system says.
    seconds_late: float | None = None
    #: The group whose upload this is. Each of its members has a submission with the same files.
    group: str = ""
    #: Its own folder or prefix in the download, as the system wrote it, which an upload of feedback must repeat.
    lms_folder: str = ""
    #: The student's IDs by kind, where the file's name is not all that is known of them.
    ids: dict[str, str] = field(default_factory=dict)
    #: No row of the gradebook may take its mark, whatever its name, number or typed ID suggest.
    is_unplaced: bool = False
    #: What a person should check about whose work it is.
    flags: list[str] = field(default_factory=list)
    #: The likeliest to be the final work comes first.
    files: list[File] = field(default_factory=list)
