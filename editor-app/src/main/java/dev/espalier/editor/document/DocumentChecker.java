package dev.espalier.editor.document;

import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.AssetUsage;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.CheckReport;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.CheckedField;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.ValueProblem;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldCheck;
import dev.espalier.editor.document.history.UndoHistory;
import dev.espalier.editor.document.session.LevelLinkHost;
import dev.espalier.editor.game.reload.GameScenes;
import dev.espalier.editor.ui.tasks.RepeatingTask;
import dev.espalier.editor.ui.tasks.UserFeedback;
import dev.espalier.reflect.internal.values.LinkTarget;
import dev.espalier.reflect.internal.values.ValueTrees;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Checks a document for dangling references, missing assets and values out of range. A file is checked after each
 * change; a game is checked only while the findings are shown, and within its frame budget. For the UI thread.
 */
public final class DocumentChecker implements AutoCloseable {
    private static final String WORK = "check";
    private static final int POLL_MILLIS = 250;
    private static final int ROUNDS_BETWEEN_CHECKS = 6;
    private static final Pattern URL = Pattern.compile("^[A-Za-z][A-Za-z0-9+.-]+:|^[/\\\\]{2}");
    private static final Pattern LOST_PREFAB = Pattern.compile(": the prefab .* is missing;");

    /** A picture that the viewport cannot show. Only the viewport checks mapped types, atlases and tileset files. */
    public record Picture(String uri, DocumentFinding finding) {}

    private final EditorDocument document;
    private final Supplier<List<Picture>> pictures;
    private final Supplier<CompletableFuture<List<DocumentFinding>>> tiles;
    private final RepeatingTask rounds = new RepeatingTask(POLL_MILLIS, this::round);
    private List<Object> checkedAt = List.of();
    private @Nullable CheckReport report;
    private boolean watched;
    private int rested;

    /** {@code tiles} finds the problems of tile layers, for which it may read files. */
    public DocumentChecker(
            EditorDocument document,
            Supplier<List<Picture>> pictures,
            Supplier<CompletableFuture<List<DocumentFinding>>> tiles) {
        this.tiles = tiles;
        this.pictures = pictures;
        this.document = document;
    }

    public void setWatched(boolean watched) {
        this.watched = watched;
        rested = ROUNDS_BETWEEN_CHECKS;
    }

    private CompletableFuture<?> round() {
        ClientSession session = document.session();
        UndoHistory.State history = session.history().state().getValue();
        boolean file = document instanceof FileDocument;
        List<Object> now = List.of(history, session.client(), session.schema().getValue());
        boolean changed = !now.equals(checkedAt);
        boolean due = ++rested >= ROUNDS_BETWEEN_CHECKS;
        if (history.busy()
                || !(file || watched)
                || !(changed || due)
                || session.link().getValue() != ConnectionState.UP) {
            return CompletableFuture.completedFuture(false);
        }
        rested = 0;
        checkedAt = now;
        Path own = document instanceof FileDocument open ? open.path() : null;
        // Until the first edit, the load's findings on invalid values are preferred, since they have line numbers.
        boolean misfits = !history.steps().isEmpty()
                || document.findings(DocumentFinding.LOAD).stream().noneMatch(DocumentFinding::error);
        return (file && !changed && report != null
                        ? CompletableFuture.completedFuture(report)
                        : session.call(new WorldCheck()))
                .thenCompose(fresh -> {
                    report = fresh;
                    List<Picture> broken = pictures.get();
                    return UserFeedback.quietly(progress -> findings(fresh, own, misfits, broken))
                            .thenCombine(
                                    brokenLinks(fresh),
                                    (found, more) -> Stream.concat(found.stream(), more.stream())
                                            .toList());
                })
                .thenCompose(found -> tiles.get()
                        .thenApply(more ->
                                Stream.concat(found.stream(), more.stream()).toList()))
                .thenAccept(found -> {
                    // The check lists these too, and only while they still apply.
                    document.noticed(
                            DocumentFinding.LOAD,
                            document.findings(DocumentFinding.LOAD).stream()
                                    .filter(it -> it.error()
                                            ? !misfits
                                            : !LOST_PREFAB.matcher(it.message()).find())
                                    .toList());
                    document.noticed(WORK, found);
                });
    }

    private CompletableFuture<List<DocumentFinding>> brokenLinks(CheckReport checked) {
        LevelLinkHost levels = document.session().levelLinks();
        if (levels == null) {
            return CompletableFuture.completedFuture(List.of());
        }
        List<AssetUsage> uses =
                checked.assets().stream().filter(use -> use.id() != null).toList();
        List<LevelLinkHost.WrittenLink> links = uses.stream()
                .map(use -> new LevelLinkHost.WrittenLink(
                        use.source(), new LinkTarget(use.link(), Objects.requireNonNull(use.id()))))
                .toList();
        return levels.check(links)
                .thenApply(found -> IntStream.range(0, uses.size())
                        .filter(i -> !found.get(i).problem().isEmpty())
                        .mapToObj(i -> finding(
                                false,
                                uses.get(i).at(),
                                " leads nowhere: " + found.get(i).problem()))
                        .toList());
    }

    private static List<DocumentFinding> findings(
            CheckReport report, @Nullable Path own, boolean misfits, List<Picture> broken) {
        List<DocumentFinding> found = new ArrayList<>();
        for (ValueProblem each : report.problems()) {
            boolean misfit = each.fault().equals("MISFIT");
            if (misfits || !misfit) {
                found.add(finding(misfit, each.at(), (misfit ? ": " : " ") + each.message()));
            }
        }
        // A scene and its prefabs use different relative paths for the same file.
        Map<String, List<AssetUsage>> missing = new LinkedHashMap<>();
        for (AssetUsage each : report.assets()) {
            missingFile(each, own)
                    .filter(file -> each.id() == null)
                    .ifPresent(file -> missing.computeIfAbsent(file, first -> new ArrayList<>())
                            .add(each));
        }
        broken.stream()
                .filter(picture -> !missing.containsKey(fileOf(picture.uri())))
                .forEach(picture -> found.add(picture.finding()));
        for (List<AssetUsage> spellings : missing.values()) {
            AssetUsage asset = spellings.get(0);
            int others = spellings.stream().mapToInt(AssetUsage::uses).sum() - 1;
            found.add(finding(
                    false,
                    asset.at(),
                    " names " + asset.link() + ", which does not exist"
                            + (others == 0 ? "" : " (used " + others + " more " + (others == 1 ? "time)" : "times)"))));
        }
        int unlisted = report.total() - report.problems().size();
        if (unlisted > 0) {
            found.add(new DocumentFinding(false, unlisted + " more are not listed", "", null));
        }
        return found;
    }

    private static DocumentFinding finding(boolean error, CheckedField at, String what) {
        String entity = at.entity().equals("globals") ? null : at.entity();
        String message = ValueTrees.place(at.component(), at.path()) + what;
        return new DocumentFinding(error, message, at.where(), entity, at.component(), false);
    }

    /** Does not look for files in a jar, on another machine, or next to a scene that has not been saved yet. */
    private static Optional<String> missingFile(AssetUsage asset, @Nullable Path own) {
        String link = asset.link();
        Optional<Path> holder = asset.source() != null
                ? Optional.of(URI.create(asset.source()))
                        .filter(uri -> !uri.isOpaque())
                        .flatMap(GameScenes::placeOf)
                : Optional.ofNullable(own);
        try {
            return holder.filter(file -> !URL.matcher(link).find())
                    .map(file -> file.resolveSibling(link.replace('\\', '/')).normalize())
                    .filter(file -> !Files.exists(file))
                    .map(Path::toString);
        } catch (InvalidPathException noSuchName) {
            return Optional.of(link);
        }
    }

    private static String fileOf(String uri) {
        try {
            return uri.startsWith("file:")
                    ? Path.of(URI.create(uri)).normalize().toString()
                    : uri;
        } catch (IllegalArgumentException noFile) {
            return uri;
        }
    }

    @Override
    public void close() {
        rounds.close();
    }
}
