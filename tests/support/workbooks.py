"""Workbooks as spreadsheets save them, from lists of rows."""

import io
import zipfile
from xml.sax.saxutils import escape

_MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
_RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_PACKAGE = '<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">{}</Relationships>'
_ODS = "application/vnd.oasis.opendocument.spreadsheet"


def zipped(parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return file.getvalue()


def xlsx(*sheets, extra=""):
    """`extra` is more XML for the rows of the last sheet."""

    def cell(place, value):
        if isinstance(value, str):
            return f'<c r="{place}" t="inlineStr"><is><t>{escape(value)}</t></is></c>' if value else ""
        return f'<c r="{place}" t="{"b" if isinstance(value, bool) else "n"}"><v>{value + 0}</v></c>'

    def sheet(rows):
        cells = (
            "".join(cell(f"{chr(65 + x)}{y}", value) for x, value in enumerate(row)) for y, row in enumerate(rows, 1)
        )
        body = "".join(f'<row r="{y}">{row}</row>' for y, row in enumerate(cells, 1))
        return (
            f'<worksheet xmlns="{_MAIN}"><sheetData>{body}{extra if rows is sheets[-1] else ""}</sheetData></worksheet>'
        )

    numbers = range(1, len(sheets) + 1)
    listed = "".join(f'<sheet name="S{n}" sheetId="{n}" r:id="r{n}"/>' for n in numbers)
    related = (
        f'<Relationship Id="r{n}" Type="{_RELATIONS}/worksheet" Target="worksheets/sheet{n}.xml"/>' for n in numbers
    )
    return zipped(
        {
            "_rels/.rels": _PACKAGE.format(
                f'<Relationship Id="r" Type="{_RELATIONS}/officeDocument" Target="xl/workbook.xml"/>'
            ),
            "xl/workbook.xml": f'<workbook xmlns="{_MAIN}" xmlns:r="{_RELATIONS}"><sheets>{listed}</sheets></workbook>',
            "xl/_rels/workbook.xml.rels": _PACKAGE.format("".join(related)),
            **{f"xl/worksheets/sheet{n}.xml": sheet(rows) for n, rows in enumerate(sheets, 1)},
        }
    )


def ods(*sheets):
    def cell(value):
        if isinstance(value, bool):
            return f'<table:table-cell office:value-type="boolean" office:boolean-value="{str(value).lower()}"/>'
        if not isinstance(value, str):
            return f'<table:table-cell office:value-type="float" office:value="{value}"/>'
        text = f'<table:table-cell office:value-type="string"><text:p>{escape(value)}</text:p></table:table-cell>'
        return text if value else "<table:table-cell/>"

    def table(number, rows):
        body = "".join(f"<table:table-row>{''.join(map(cell, row or ['']))}</table:table-row>" for row in rows)
        return f'<table:table table:name="S{number}">{body}</table:table>'

    spaces = " ".join(f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"' for n in ("office", "table", "text"))
    body = (
        f"<office:body><office:spreadsheet>{''.join(map(table, range(9), sheets))}</office:spreadsheet></office:body>"
    )
    content = f"<office:document-content {spaces}>{body}</office:document-content>"
    return zipped({"mimetype": _ODS, "META-INF/manifest.xml": "<manifest/>", "content.xml": content})
