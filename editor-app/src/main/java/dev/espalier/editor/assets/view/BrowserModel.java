package dev.espalier.editor.assets.view;

import dev.espalier.editor.assets.Asset;
import dev.espalier.editor.assets.Shelf;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The model of an asset browser: its files, in rows under their folders, and the selected file. */
final class BrowserModel {
    /** A folder's heading if it has no files, or else some of its files side by side. */
    record Line(Path folder, List<Asset> files) {}

    private final Predicate<Asset> listed;
    private Optional<Shelf> shelf = Optional.empty();
    private String search = "";
    private int columns = 1;
    private @Nullable Path chosen;
    private List<Line> lines = List.of();

    BrowserModel(Predicate<Asset> listed) {
        this.listed = listed;
    }

    void setShelf(Optional<Shelf> now) {
        if (!now.equals(shelf)) {
            shelf = now;
            arrange();
        }
    }

    void setSearch(String text) {
        search = text;
        arrange();
        if (chosen().isEmpty() && !text.isBlank()) {
            step(0, 0);
        }
    }

    void setColumns(int count) {
        if (Math.max(1, count) != columns) {
            columns = Math.max(1, count);
            arrange();
        }
    }

    Optional<Shelf> shelf() {
        return shelf;
    }

    List<Line> lines() {
        return lines;
    }

    /** The files whose path contains every word of a text: prefab folders first, then by folder and name. */
    static List<Asset> matching(Shelf shelf, Predicate<Asset> listed, String text) {
        List<String> words = List.of(text.toLowerCase(Locale.ROOT).strip().split("\\s+", -1));
        return shelf.files().stream()
                .filter(listed)
                .filter(asset -> words.stream()
                        .allMatch(Asset.within(shelf.folder(), asset.file().resolveSibling(asset.title()))
                                .toLowerCase(Locale.ROOT)::contains))
                .sorted(Comparator.comparing((Asset asset) -> !Asset.isAmongPrefabs(shelf.folder(), asset.file()))
                        .thenComparing(asset -> String.valueOf(asset.file().getParent()))
                        .thenComparing(Asset::title, String.CASE_INSENSITIVE_ORDER))
                .toList();
    }

    private void arrange() {
        Map<Path, List<Asset>> byFolder = new LinkedHashMap<>();
        for (Asset asset : shelf.map(it -> matching(it, listed, search)).orElse(List.of())) {
            byFolder.computeIfAbsent(asset.file().getParent(), folder -> new ArrayList<>())
                    .add(asset);
        }
        List<Line> all = new ArrayList<>();
        byFolder.forEach((folder, files) -> {
            all.add(new Line(folder, List.of()));
            for (int from = 0; from < files.size(); from += columns) {
                all.add(new Line(folder, files.subList(from, Math.min(files.size(), from + columns))));
            }
        });
        lines = all;
    }

    /** The path of a file or a folder, relative to the folder of the asset index. */
    String pathOf(Path file) {
        return Asset.within(shelf.orElseThrow().folder(), file);
    }

    void choose(Path file) {
        chosen = file;
    }

    boolean isChosen(Asset asset) {
        return asset.file().equals(chosen);
    }

    Optional<Asset> chosen() {
        return lines.stream()
                .flatMap(line -> line.files().stream())
                .filter(this::isChosen)
                .findFirst();
    }

    /** -1 if no listed file is chosen. */
    int chosenLine() {
        return IntStream.range(0, lines.size())
                .filter(i -> lines.get(i).files().stream().anyMatch(this::isChosen))
                .findFirst()
                .orElse(-1);
    }

    /** Moves the selection by files and by rows. If nothing is selected, selects the first file. */
    void step(int files, int rows) {
        List<List<Asset>> grid =
                lines.stream().map(Line::files).filter(row -> !row.isEmpty()).toList();
        List<Asset> all = grid.stream().flatMap(List::stream).toList();
        Asset now = chosen().orElse(null);
        if (now == null) {
            all.stream().findFirst().ifPresent(first -> choose(first.file()));
        } else if (rows == 0) {
            choose(all.get(clamp(all.indexOf(now) + files, all)).file());
        } else {
            List<Asset> from = lines.get(chosenLine()).files();
            List<Asset> to = grid.get(clamp(grid.indexOf(from) + rows, grid));
            choose(to.get(clamp(from.indexOf(now), to)).file());
        }
    }

    private static int clamp(int index, List<?> list) {
        return Math.max(0, Math.min(list.size() - 1, index));
    }

    /** The hint to show when nothing is listed. */
    String emptyHint(String usual) {
        if (shelf.isEmpty()) {
            return "Save the scene, or open a project, to see its files here.";
        }
        return search.isBlank() ? usual : "No file matches.";
    }
}
