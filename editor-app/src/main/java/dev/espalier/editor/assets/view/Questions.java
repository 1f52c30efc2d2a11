package dev.espalier.editor.assets.view;

import dev.espalier.editor.assets.Asset;
import dev.espalier.editor.assets.ProjectLinks;
import dev.espalier.editor.assets.Shelf;
import dev.espalier.editor.assets.Usage;
import dev.espalier.editor.assets.actions.AssetActions;
import dev.espalier.editor.fields.view.SearchPopup;
import dev.espalier.editor.fields.view.SearchPopup.Found;
import dev.espalier.editor.fields.view.SearchPopup.Option;
import dev.espalier.editor.theme.Widgets;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import javafx.scene.Node;

/** The asset actions that prompt the user first. */
record Questions(AssetActions actions, Supplier<Node> anchor) {

    void makePrefab() {
        actions.session()
                .reportFailure(
                        "Could not make a prefab",
                        actions.suggestPrefab()
                                .thenAccept(path -> PathPopup.ask(
                                        anchor.get(),
                                        "Make a prefab",
                                        "The selection is saved to this new file, and becomes an instance of it.",
                                        path,
                                        "Make prefab",
                                        actions::makePrefab)));
    }

    void move(Path file, String path, Consumer<String> moved) {
        PathPopup.ask(
                anchor.get(),
                "Rename or move " + file.getFileName(),
                "Every scene, prefab and tileset of the project is updated. New folders are made as needed.",
                path,
                "Rename",
                typed -> actions.move(file, typed).thenRun(() -> moved.accept(typed)));
    }

    void place() {
        CompletableFuture<Optional<Shelf>> read = actions.shelf();
        new SearchPopup(
                        "Prefab or image",
                        "Place in the middle of the view",
                        text -> read.thenApply(shelf -> new Found(
                                shelf.stream()
                                        .flatMap(it ->
                                                BrowserModel.matching(
                                                                it,
                                                                asset -> asset.kind()
                                                                        .canBePlaced(),
                                                                text)
                                                        .stream()
                                                        .map(asset -> new Option(
                                                                asset.title(),
                                                                Asset.within(
                                                                        it.folder(),
                                                                        Objects.requireNonNull(asset.file()
                                                                                .getParent())),
                                                                () -> actions.placeInView(asset.file()))))
                                        .toList(),
                                shelf.isEmpty() ? "Save the scene, or open a project, first." : "")))
                .open(anchor.get());
    }

    void findUsages(Path top, Path file) {
        CompletableFuture<ProjectLinks> read = actions.links();
        new SearchPopup(
                        "Usage",
                        "Usages of " + file.getFileName(),
                        text -> read.thenApply(links -> usages(links, top, file, text)))
                .open(anchor.get());
    }

    private Found usages(ProjectLinks links, Path top, Path file, String text) {
        List<Usage> all = links.to(file);
        String note = all.isEmpty()
                ? "No scene or tileset uses it."
                : Widgets.count(all.size(), "use", "uses") + " in "
                        + Widgets.count(
                                all.stream().map(Usage::holder).distinct().count(), "file", "files") + ".";
        String unread = links.unreadable().keySet().stream()
                .map(it -> Asset.within(top, it))
                .collect(Collectors.joining(", "));
        return new Found(
                all.stream()
                        .map(usage -> new Option(
                                usage.entity(),
                                Asset.within(top, usage.holder()) + " · " + usage.field(),
                                () -> actions.show(usage)))
                        .filter(it -> (it.title() + " " + it.detail())
                                .toLowerCase(Locale.ROOT)
                                .contains(text.toLowerCase(Locale.ROOT)))
                        .toList(),
                unread.isEmpty() ? note : note + " Could not be read: " + unread);
    }
}
