package dev.espalier.editor.panels.search;

import dev.espalier.editor.document.levels.EntityAddress;
import dev.espalier.editor.ui.tasks.UserFeedback;
import dev.espalier.editor.ui.widgets.DisplayText;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;

/**
 * What a search of a project found.
 *
 * @param rows the first matches of each level
 * @param levels how many levels have matches
 * @param skipped for each level that was not searched, its name and the reason
 */
record ProjectMatches(List<Row> rows, int total, int levels, List<String> skipped) {
    static final ProjectMatches NONE = new ProjectMatches(List.of(), 0, 0, List.of());

    /** One match. {@code component} is the one to show in the inspector, or empty. */
    record Row(EntityAddress address, String name, String detail, String component) {}

    static ProjectMatches ofLevel(List<Row> rows, int total) {
        return new ProjectMatches(rows, total, total > 0 ? 1 : 0, List.of());
    }

    static ProjectMatches skipping(Path file, Throwable why) {
        String name = String.valueOf(file.getFileName());
        String reason = UserFeedback.describe(why);
        return new ProjectMatches(List.of(), 0, 0, List.of(reason.startsWith(name) ? reason : name + ": " + reason));
    }

    static ProjectMatches sum(Collection<ProjectMatches> parts) {
        return new ProjectMatches(
                parts.stream().flatMap(part -> part.rows.stream()).toList(),
                parts.stream().mapToInt(ProjectMatches::total).sum(),
                parts.stream().mapToInt(ProjectMatches::levels).sum(),
                parts.stream().flatMap(part -> part.skipped.stream()).toList());
    }

    String summary() {
        return total == 0
                ? "No matches"
                : DisplayText.count(total, "match", "matches") + " in " + DisplayText.count(levels, "level", "levels")
                        + (total > rows.size() ? ", " + DisplayText.number(rows.size()) + " listed" : "");
    }
}
