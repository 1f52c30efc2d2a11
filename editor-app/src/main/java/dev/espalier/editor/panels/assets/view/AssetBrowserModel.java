package dev.espalier.editor.panels.assets.view;

import dev.espalier.editor.panels.assets.AssetFile;
import dev.espalier.editor.panels.assets.AssetIndex;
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
final class AssetBrowserModel {
    /** A folder's heading if it has no files, or else some of its files side by side. */
    record Line(Path folder, List<AssetFile> files) {}

    private final Predicate<AssetFile> listed;
    private Optional<AssetIndex> assetIndex = Optional.empty();
    private String search = "";
    private int columns = 1;
    private @Nullable Path chosen;
    private List<Line> lines = List.of();

    AssetBrowserModel(Predicate<AssetFile> listed) {
        this.listed = listed;
    }

    void setAssetIndex(Optional<AssetIndex> now) {
        if (!now.equals(assetIndex)) {
            assetIndex = now;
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

    Optional<AssetIndex> assetIndex() {
        return assetIndex;
    }

    List<Line> lines() {
        return lines;
    }

    /** The files whose path contains every word of a text: prefab folders first, then by folder and name. */
    static List<AssetFile> matching(AssetIndex shelf, Predicate<AssetFile> listed, String text) {
        List<String> words = List.of(text.toLowerCase(Locale.ROOT).strip().split("\\s+", -1));
        return shelf.files().stream()
                .filter(listed)
                .filter(asset -> words.stream()
                        .allMatch(AssetFile.within(shelf.folder(), asset.file().resolveSibling(asset.title()))
                                .toLowerCase(Locale.ROOT)::contains))
                .sorted(Comparator.comparing(
                                (AssetFile asset) -> !AssetFile.isAmongPrefabs(shelf.folder(), asset.file()))
                        .thenComparing(asset -> String.valueOf(asset.file().getParent()))
                        .thenComparing(AssetFile::title, String.CASE_INSENSITIVE_ORDER))
                .toList();
    }

    private void arrange() {
        Map<Path, List<AssetFile>> byFolder = new LinkedHashMap<>();
        for (AssetFile asset :
                assetIndex.map(it -> matching(it, listed, search)).orElse(List.of())) {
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
        return AssetFile.within(assetIndex.orElseThrow().folder(), file);
    }

    void choose(Path file) {
        chosen = file;
    }

    boolean isChosen(AssetFile asset) {
        return asset.file().equals(chosen);
    }

    Optional<AssetFile> chosen() {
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
        List<List<AssetFile>> grid =
                lines.stream().map(Line::files).filter(row -> !row.isEmpty()).toList();
        List<AssetFile> all = grid.stream().flatMap(List::stream).toList();
        AssetFile now = chosen().orElse(null);
        if (now == null) {
            all.stream().findFirst().ifPresent(first -> choose(first.file()));
        } else if (rows == 0) {
            choose(all.get(clamp(all.indexOf(now) + files, all)).file());
        } else {
            List<AssetFile> from = lines.get(chosenLine()).files();
            List<AssetFile> to = grid.get(clamp(grid.indexOf(from) + rows, grid));
            choose(to.get(clamp(from.indexOf(now), to)).file());
        }
    }

    private static int clamp(int index, List<?> list) {
        return Math.max(0, Math.min(list.size() - 1, index));
    }

    /** The hint to show when nothing is listed. */
    String emptyHint(String usual) {
        if (assetIndex.isEmpty()) {
            return "Save the scene, or open a project, to see its files here.";
        }
        return search.isBlank() ? usual : "No file matches.";
    }
}
