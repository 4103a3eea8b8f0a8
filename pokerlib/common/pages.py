"""Pages from Jinja templates. Escaping is on, so whatever a user wrote stays text."""

import functools

import jinja2


def render(package: str, template: str, /, **values: object) -> str:
    """Fill a template from the `templates` folder of `package`. Only a `display.Markup` goes in unescaped."""
    return _environment(package).get_template(template).render(values)


@functools.cache
def _environment(package: str) -> jinja2.Environment:
    return jinja2.Environment(
        loader=jinja2.PackageLoader(package),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
