package dev.espalier.editor.cli;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;

/** A text table with aligned columns. A column of numbers is aligned to the right. */
final class TextTable {
    private static final int MAX_PADDED_WIDTH = 48;

    private final List<List<String>> rows = new ArrayList<>();

    TextTable(List<String> headers) {
        add(headers);
    }

    void add(List<String> cells) {
        rows.add(cells.stream().map(TextTable::printable).toList());
    }

    void print(PrintWriter out) {
        int columns = rows.get(0).size();
        int[] widths = new int[columns];
        boolean[] text = new boolean[columns];
        for (int row = 0; row < rows.size(); row++) {
            for (int column = 0; column < columns; column++) {
                String cell = rows.get(row).get(column);
                widths[column] = Math.max(widths[column], Math.min(MAX_PADDED_WIDTH, width(cell)));
                text[column] |= row > 0 && !cell.chars().allMatch(c -> "0123456789-+.E".indexOf(c) >= 0);
            }
        }
        for (List<String> row : rows) {
            StringBuilder line = new StringBuilder();
            for (int column = 0; column < columns; column++) {
                String cell = row.get(column);
                String padding = " ".repeat(Math.max(0, widths[column] - width(cell)));
                line.append(text[column] ? cell + padding : padding + cell).append("  ");
            }
            out.print(line.toString().stripTrailing() + System.lineSeparator());
        }
        out.flush();
    }

    private static int width(String cell) {
        return cell.codePointCount(0, cell.length());
    }

    /** A name with a line break in it must not rearrange the table. */
    private static String printable(String cell) {
        return TerminalEscaper.of(cell.replace("\n", "\\n").replace("\t", "\\t"));
    }
}
