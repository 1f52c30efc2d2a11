package dev.espalier.editor.panels.assets.view;

import dev.espalier.editor.panels.assets.AssetFile;
import dev.espalier.editor.panels.assets.AssetIndex;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The model of an asset browser: its files, each folder's after that folder, and the selected file. */
final class AssetBrowserModel {
    /** A file in a folder, or with no file the folder itself. */
    record Tile(Path folder, @Nullable AssetFile asset) {}

    private final Predicate<AssetFile> listed;
    private Optional<AssetIndex> assetIndex = Optional.empty();
    private String search = "";

    private @Nullable Path chosen;
    private List<Tile> tiles = List.of();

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
            step(0);
        }
    }

    Optional<AssetIndex> assetIndex() {
        return assetIndex;
    }

    List<Tile> tiles() {
        return tiles;
    }

    /** The files whose path contains every word of a text: prefab folders first, then by folder and name. */
    static List<AssetFile> matching(AssetIndex currentIndex, Predicate<AssetFile> listed, String text) {
        List<String> words = List.of(text.toLowerCase(Locale.ROOT).strip().split("\\s+", -1));
        return currentIndex.files().stream()
                .filter(listed)
                .filter(asset -> words.stream()
                        .allMatch(AssetFile.within(
                                        currentIndex.folder(), asset.file().resolveSibling(asset.title()))
                                .toLowerCase(Locale.ROOT)::contains))
                .sorted(Comparator.comparing(
                                (AssetFile asset) -> !AssetFile.isAmongPrefabs(currentIndex.folder(), asset.file()))
                        .thenComparing(asset -> String.valueOf(asset.file().getParent()))
                        .thenComparing(AssetFile::title, String.CASE_INSENSITIVE_ORDER))
                .toList();
    }

    private void arrange() {
        List<Tile> all = new ArrayList<>();
        for (AssetFile asset :
                assetIndex.map(it -> matching(it, listed, search)).orElse(List.of())) {
            Path folder = Objects.requireNonNull(asset.file().getParent());
            if (all.isEmpty() || !all.get(all.size() - 1).folder().equals(folder)) {
                all.add(new Tile(folder, null));
            }
            all.add(new Tile(folder, asset));
        }
        tiles = all;
    }

    /** The path of a file or a folder, relative to the folder of the asset index. */
    String pathOf(Path file) {
        return AssetFile.within(assetIndex.orElseThrow().folder(), file);
    }

    void choose(Path file) {
        chosen = file;
    }

    boolean isChosen(@Nullable AssetFile asset) {
        return asset != null && asset.file().equals(chosen);
    }

    Optional<AssetFile> chosen() {
        int index = chosenIndex();
        return index < 0
                ? Optional.empty()
                : Optional.ofNullable(tiles.get(index).asset());
    }

    /** -1 if no listed file is chosen. */
    int chosenIndex() {
        return IntStream.range(0, tiles.size())
                .filter(i -> isChosen(tiles.get(i).asset()))
                .findFirst()
                .orElse(-1);
    }

    /** Moves the selection by a number of tiles, and on past a folder. If nothing is selected, selects the first file. */
    void step(int by) {
        if (!tiles.isEmpty()) {
            int from = chosenIndex();
            // The first tile is a folder. Any other folder lies between two files.
            int to = from < 0 ? 1 : Math.max(1, Math.min(tiles.size() - 1, from + by));
            to += tiles.get(to).asset() == null ? Integer.signum(by) : 0;
            choose(Objects.requireNonNull(tiles.get(to).asset()).file());
        }
    }

    /** The hint to show when nothing is listed. */
    String emptyHint(String usual) {
        if (assetIndex.isEmpty()) {
            return "Save the scene, or open a project, to see its files here.";
        }
        return search.isBlank() ? usual : "No file matches.";
    }
}
