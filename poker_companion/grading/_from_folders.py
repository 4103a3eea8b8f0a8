"""Work that no system named: a folder for each student, or a file for each."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from pathlib import PurePosixPath

from poker_companion.grading._clues import Clues, names_many, stem_of
from poker_companion.grading._download import File
from poker_companion.grading._submission import Submission

_TOP = PurePosixPath()
#: For each folder that may be one student's, the names of the notebooks in and below it.
Homes = Mapping[PurePosixPath, list[str]]


def by_file(files: Sequence[File], clues: Clues) -> list[Submission]:
    """A student for each name, whatever its ending."""
    keys = _file_keys(files, clues)
    people: dict[str, Submission] = {}
    for file, key in keys.items():
        people.setdefault(key, Submission(key, PurePosixPath(key).name)).files.append(file)
    return list(people.values())


def _file_keys(files: Sequence[File], clues: Clues) -> dict[File, str]:
    stems = {file: stem_of(file.name) for file in files if stem_of(file.name)}
    folders_by_stem = defaultdict(set)
    for file, stem in stems.items():
        folders_by_stem[stem].add(file.name.parent)
    folder_names = Counter(folder.name for folder in {file.name.parent for file in files})
    keys = {}
    for file, stem in stems.items():
        folder = file.name.parent
        if clues.is_title(stem) and folder.name and len(folder_names) > 1 and folder_names[folder.name] == 1:
            keys[file] = folder.name
        elif len(folders_by_stem[stem]) > 1:
            keys[file] = str(folder / stem)
        else:
            keys[file] = stem
    return keys


def by_folder(files: Sequence[File], clues: Clues, *, is_certain: bool) -> list[Submission]:
    """A student for each folder that is one student's. Files outside such folders are left out."""
    homes = _homes(files, clues)
    if set(homes) == {_TOP}:
        return _lone_student(files, homes[_TOP], clues, is_certain=is_certain)
    own = set(homes) - {_TOP} if is_certain else _own_folders(homes, clues)
    namesakes = Counter(home.name for home in own)
    people: dict[PurePosixPath, Submission] = {}
    for file in files:
        home = next((folder for folder in file.name.parents if folder in homes), None)
        if home is not None and home in own:
            student = home.name if namesakes[home.name] == 1 else str(home)
            people.setdefault(home, Submission(student, home.name)).files.append(file)
    _keep_earlier_keys(people.values(), files, clues)
    return list(people.values())


def _lone_student(files: Sequence[File], stems: Sequence[str], clues: Clues, *, is_certain: bool) -> list[Submission]:
    """The folder that was given may itself be one student's, whose work is being added to a graded class."""
    if clues.folder is None:
        return []
    name = clues.folder.name
    person = Submission(name, name, files=list(files))
    if is_certain:
        return [person]
    if clues.graded.intersection(stems) or any(map(clues.is_on_roster, stems)):
        return []
    if len(_people_in(stems, name, clues)) < 2 and (name in clues.graded or clues.is_on_roster(name)):
        return [person]
    if clues.graded and len(stems) == 1 and not clues.personal_part(stems[0]):
        person.flags.append(f'named after its folder: check that "{name}" is the student')
        return [person]
    return []


def _homes(files: Sequence[File], clues: Clues) -> Homes:
    handed_in = [file for file in files if stem_of(file.name)]
    with_notebooks = {file.name.parent for file in handed_in if file.is_notebook}
    stems = defaultdict(list)
    for file in handed_in:
        folder = file.name.parent
        # A PDF or a script counts only where it is all that a student handed in.
        if file.is_notebook or not (with_notebooks - {_TOP}).intersection(file.name.parents):
            stems[folder].append(stem_of(file.name))
    tree = _Tree(stems, clues)
    homes: defaultdict[PurePosixPath, list[str]] = defaultdict(list)
    for folder, names in stems.items():
        homes[tree.home_of(folder)] += names
    return dict(homes)


class _Tree:
    """The folders that hold work. A student's own may be further up, as in ann/hw1 or ann/old."""

    def __init__(self, folders: Collection[PurePosixPath], clues: Clues) -> None:
        self._folders = folders
        self._clues = clues
        self._names = Counter(folder.name for folder in folders)
        depths = Counter(sorted(len(folder.parts) for folder in folders))
        self._usual_depth = max(depths, key=depths.__getitem__, default=0)
        self._above_people = {folder.parent for folder in folders if clues.personal_part(folder.name)}
        self._below = Counter(above for folder in folders for above in (folder, *folder.parents))

    def home_of(self, folder: PurePosixPath) -> PurePosixPath:
        for above in (folder, *folder.parents):
            # A folder round the whole class may be named like an ID by chance: "2024".
            holds_everyone = self._below[above] == len(self._folders) > 1
            if above.name and not holds_everyone and self._clues.is_on_roster(above.name):
                return above
        while self._is_inside_a_home(folder):
            folder = folder.parent
        return folder

    def _is_inside_a_home(self, folder: PurePosixPath) -> bool:
        parent = folder.parent
        if parent == _TOP or names_many(parent.name) or folder.name in self._clues.graded:
            return False
        if not self._clues.personal_part(folder.name):
            # Among other students' folders, "ps12" is a login, and "submission_2" is a student.
            is_the_class = parent not in self._folders and self._below[folder] < self._below[parent] == len(
                self._folders
            )
            return not is_the_class and parent not in self._above_people
        holds_no_other = self._below[parent] - (parent in self._folders) == self._below[folder]
        if not holds_no_other or self._below[parent] == len(self._folders):
            return False
        is_everyones_name = self._names[folder.name] > max(1, len(self._folders) / 2)
        return is_everyones_name or len(folder.parts) > self._usual_depth > 0


def _own_folders(homes: Homes, clues: Clues) -> set[PurePosixPath]:
    """Those that show that they are one student's, and those beside them."""
    around_others = {above for home in homes for above in home.parents}
    possible = {
        home: stems
        for home, stems in homes.items()
        if home != _TOP and not _is_shared(home, stems, around_others, clues)
    }
    holders = Counter(stem for stems in homes.values() for stem in set(stems))
    usual_stems = {stem for stem, count in holders.items() if count > max(1, len(homes) / 2)}
    evident = {
        home
        for home, stems in possible.items()
        if _is_evidently_own(home, stems, clues, is_alone=len(homes) == 1) or usual_stems.intersection(stems)
    }
    # Sections would not hold exactly one notebook each.
    if not evident and len(possible) == len(homes) > 1 and all(len(stems) == 1 for stems in homes.values()):
        evident = set(possible)
    levels = {home.parent for home in evident}
    own = {home for home in possible if home.parent in levels}
    for home, stems in possible.items():
        people = _people_in(stems, home.name, clues)
        is_known = clues.is_on_roster(home.name) or home.name in clues.graded
        if home in own and len(people) > 1 and not is_known:
            raise ValueError(
                f'"{home}" holds "{people[0]}" and "{people[1]}", which could be one student\'s work or two\'s: '
                "give --layout folders if each folder is one student's, or --layout files"
            )
        is_newcomer = len(homes) == len(stems) == 1 and bool(clues.graded) and stems[0] not in clues.graded
        if is_newcomer and home not in own and clues.personal_part(home.name):
            raise ValueError(
                f'the student could be "{home.name}" or "{stems[0]}": give --layout folders for the first, '
                "or --layout files"
            )
    return own


def _is_shared(
    home: PurePosixPath, stems: Sequence[str], around_others: Collection[PurePosixPath], clues: Clues
) -> bool:
    """Whether a folder plainly holds work that is filed under other names than its own."""
    students = {clues.gradebook.row_called(stem) for stem in stems} - {None} if clues.gradebook else set()
    if clues.is_on_roster(home.name):
        return len(students) > 1
    return names_many(home.name) or home in around_others or bool(students)


def _is_evidently_own(home: PurePosixPath, stems: Sequence[str], clues: Clues, *, is_alone: bool) -> bool:
    if clues.is_on_roster(home.name):
        return True
    if home.name in clues.graded:
        return not clues.graded.intersection(stems) - {home.name}
    impersonal = [stem for stem in stems if not clues.personal_part(stem, home.name)]
    # Numbered files such as draws_1 and draws_2 may be a whole class.
    is_one_piece = any(map(clues.is_title, stems)) or (len(stems) == 1 and bool(impersonal))
    if is_alone:
        return is_one_piece and len(impersonal) == len(stems) and bool(clues.personal_part(home.name))
    return is_one_piece


def _people_in(stems: Sequence[str], owner: str, clues: Clues) -> list[str]:
    """One of `stems` for each person, other than `owner`, whom they may name."""
    named = {clues.personal_part(stem, owner): stem for stem in stems}
    return sorted(stem for person, stem in named.items() if person)


def _keep_earlier_keys(people: Collection[Submission], files: Sequence[File], clues: Clues) -> None:
    """A student whose marks are filed under their notebook's name stays under it."""
    keys = _file_keys(files, clues)
    for person in people:
        key = next((keys[file] for file in person.files if file in keys), "")
        # A lone late file may just share its name with somebody else's.
        is_theirs = len(people) > 1 or "/" in key
        if is_theirs and key in clues.graded and person.student not in clues.graded:
            person.student = key
