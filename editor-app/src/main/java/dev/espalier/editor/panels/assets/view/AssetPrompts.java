package dev.espalier.editor.panels.assets.view;

import dev.espalier.editor.panels.assets.AssetFile;
import dev.espalier.editor.panels.assets.AssetIndex;
import dev.espalier.editor.panels.assets.AssetUsage;
import dev.espalier.editor.panels.assets.ProjectLinkIndex;
import dev.espalier.editor.panels.assets.actions.AssetActions;
import dev.espalier.editor.panels.fields.view.SearchPopup;
import dev.espalier.editor.panels.fields.view.SearchPopup.Found;
import dev.espalier.editor.panels.fields.view.SearchPopup.Option;
import dev.espalier.editor.ui.widgets.DisplayText;
import dev.espalier.editor.ui.widgets.FormPopOver;
import dev.espalier.editor.ui.widgets.Widgets;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import javafx.scene.Node;
import javafx.scene.control.TextField;

/** The asset actions that prompt the user first. */
record AssetPrompts(AssetActions actions, Supplier<Node> anchor) {

    void makePrefab() {
        actions.session()
                .reportFailure(
                        "Could not make a prefab",
                        actions.suggestPrefab()
                                .thenAccept(path -> askForPath(
                                        "Make a prefab",
                                        "The selection is saved to this new file, and becomes an instance of it.",
                                        path,
                                        "Make prefab",
                                        actions::makePrefab)));
    }

    void move(Path file, String path, Consumer<String> moved) {
        askForPath(
                "Rename or move " + file.getFileName(),
                "Every scene, prefab and tileset of the project is updated. New folders are made as needed.",
                path,
                "Rename",
                typed -> actions.move(file, typed).thenRun(() -> moved.accept(typed)));
    }

    private void askForPath(
            String title, String note, String start, String verb, Function<String, CompletableFuture<?>> action) {
        TextField path = Widgets.named(new TextField(start), "Path");
        FormPopOver.ask(anchor.get(), title, note, path, verb, action);
        int name = start.lastIndexOf('/') + 1;
        path.selectRange(name, name + AssetFile.stem(Path.of(start)).length());
    }

    void place() {
        CompletableFuture<Optional<AssetIndex>> read = actions.assetIndex();
        new SearchPopup(
                        "Prefab or image",
                        "Place in the middle of the view",
                        text -> read.thenApply(assetIndex -> new Found(
                                assetIndex.stream()
                                        .flatMap(it ->
                                                AssetBrowserModel.matching(
                                                                it,
                                                                asset -> asset.kind()
                                                                        .canBePlaced(),
                                                                text)
                                                        .stream()
                                                        .map(asset -> new Option(
                                                                asset.title(),
                                                                AssetFile.within(
                                                                        it.folder(),
                                                                        Objects.requireNonNull(asset.file()
                                                                                .getParent())),
                                                                () -> actions.placeInView(asset.file()))))
                                        .toList(),
                                assetIndex.isEmpty() ? "Save the scene, or open a project, first." : "")))
                .open(anchor.get());
    }

    void findUsages(Path top, Path file) {
        CompletableFuture<ProjectLinkIndex> read = actions.links();
        new SearchPopup(
                        "Usage",
                        "Usages of " + file.getFileName(),
                        text -> read.thenApply(links -> usages(links, top, file, text)))
                .open(anchor.get());
    }

    private Found usages(ProjectLinkIndex links, Path top, Path file, String text) {
        List<AssetUsage> all = links.to(file);
        String note = all.isEmpty()
                ? "No scene or tileset uses it."
                : DisplayText.count(all.size(), "use", "uses") + " in "
                        + DisplayText.count(
                                all.stream().map(AssetUsage::holder).distinct().count(), "file", "files") + ".";
        String unread = links.unreadable().keySet().stream()
                .map(it -> AssetFile.within(top, it))
                .collect(Collectors.joining(", "));
        return new Found(
                all.stream()
                        .map(usage -> new Option(
                                usage.entity(),
                                AssetFile.within(top, usage.holder()) + " · " + usage.field(),
                                () -> actions.show(usage)))
                        .filter(it -> (it.title() + " " + it.detail())
                                .toLowerCase(Locale.ROOT)
                                .contains(text.toLowerCase(Locale.ROOT)))
                        .toList(),
                unread.isEmpty() ? note : note + " Could not be read: " + unread);
    }
}
