package dev.espalier.editor.panels.viewport.placement;

import dev.espalier.ecs.internal.inspect.protocol.ObjectMessages.ObjectRootsCall;
import dev.espalier.ecs.internal.inspect.protocol.ObjectMessages.RootRow;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.EntityDetail;
import dev.espalier.ecs.internal.inspect.viewport.AspectField;
import dev.espalier.ecs.internal.inspect.viewport.LevelNode;
import dev.espalier.ecs.internal.inspect.viewport.MappedAspect;
import dev.espalier.ecs.internal.inspect.viewport.ViewportFrame;
import dev.espalier.editor.document.session.WorldSession;
import dev.espalier.editor.panels.viewport.mapping.PositionBinding;
import dev.espalier.editor.panels.viewport.picture.GamePicture;
import dev.espalier.editor.panels.viewport.picture.GamePictureModel;
import dev.espalier.editor.panels.viewport.render.BoundingRect;
import dev.espalier.editor.panels.viewport.render.DrawnThing;
import dev.espalier.editor.ui.tasks.RepeatingTask;
import dev.espalier.editor.ui.tasks.SerialTaskQueue;
import dev.espalier.editor.ui.tasks.UiFutures;
import dev.espalier.inspector.internal.discovery.EspalierHome;
import dev.espalier.reflect.internal.values.HandleBits;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.scene.Node;
import org.jspecify.annotations.Nullable;

/**
 * Learns which fields place the things that a game draws, by reading a few of them now and then, and asks the user
 * when a thing is to be moved and that does not tell. For the UI thread.
 */
public final class PositionLearner {

    private static final int ROUND_MILLIS = 1000;
    private static final int SAMPLES_A_ROUND = 24;
    private static final int MAX_SAMPLES = 120;

    private final WorldSession session;
    private final GamePictureModel pictures;
    private final Supplier<ViewportFrame> positions;
    private final Runnable onChange;
    private final RepeatingTask rounds = RepeatingTask.stopped(ROUND_MILLIS, this::learn);
    private final SerialTaskQueue disk = new SerialTaskQueue();
    private final Map<Long, DrawnSample> samples = new LinkedHashMap<>();

    /** The types that the user has been asked about, whether or not there was an answer. */
    private final Set<String> asked = new HashSet<>();

    private PositionInference inference = PositionInference.NONE;
    private List<PositionBinding> answers = List.of();
    private @Nullable PositionAnswers store;
    private boolean storeSought;
    private double looseBodyScale;
    private Supplier<@Nullable Node> anchor = () -> null;
    private @Nullable PositionQuestionPopOver question;

    /** Calls {@code onChange} when the bindings or the scale of bodies may have changed. */
    public PositionLearner(
            WorldSession session, GamePictureModel pictures, Supplier<ViewportFrame> positions, Runnable onChange) {
        this.session = session;
        this.pictures = pictures;
        this.positions = positions;
        this.onChange = onChange;
        pictures.onPicture(() -> {
            if (pictures.drawn() == null) {
                samples.clear();
            }
        });
    }

    /** Sets the control beside which questions appear. */
    public void askBeside(Supplier<@Nullable Node> control) {
        anchor = control;
    }

    public void setRunning(boolean running) {
        rounds.setRunning(running);
    }

    /** The user's answers, and then what was worked out for other types. */
    public List<PositionBinding> bindings() {
        List<PositionBinding> all = new ArrayList<>(answers);
        inference.bindings().stream()
                .filter(it ->
                        answers.stream().noneMatch(answer -> isSameType(answer, it) && answer.body() == it.body()))
                .forEach(all::add);
        return all;
    }

    private static boolean isSameType(PositionBinding first, PositionBinding second) {
        return first.fields().type().equals(second.fields().type());
    }

    /** The picture's units for a metre of Box2D, or 0 if that is not known. */
    public double unitsPerMetre() {
        return bindings().stream()
                .filter(PositionBinding::body)
                .map(PositionBinding::scale)
                .findFirst()
                .orElse(looseBodyScale);
    }

    private CompletableFuture<?> learn() {
        GamePicture picture = pictures.drawn();
        if (picture == null) {
            return CompletableFuture.completedFuture(true);
        }
        if (!storeSought) {
            storeSought = true;
            session.reportFailure("Could not read the fields that you chose for this game", readAnswers());
        }
        if (unitsPerMetre() == 0) {
            looseBodyScale = BodyScaleFinder.unitsPerMetre(positions.get().bodies(), picture.captured());
            onChange.run();
        }
        List<Long> next = unsampled(picture.things());
        return next.isEmpty() ? CompletableFuture.completedFuture(true) : sample(next);
    }

    private CompletableFuture<?> readAnswers() {
        return session.call(new ObjectRootsCall())
                .thenCompose(roots -> {
                    PositionAnswers file = new PositionAnswers(
                            EspalierHome.directory(),
                            roots.stream()
                                    .filter(root -> root.root().equals("game"))
                                    .map(RootRow::type)
                                    .findFirst()
                                    .orElse(session.info().getValue().name()));
                    store = file;
                    return UiFutures.onUi(disk.submitBlocking(file::read));
                })
                .thenAccept(stored -> {
                    answers = stored;
                    onChange.run();
                });
    }

    /** Things spread over the picture: any at first, and later those that are not where their fields say. */
    private List<Long> unsampled(Map<Long, DrawnThing> things) {
        List<Long> open = positions.get().nodes().stream()
                .filter(node -> {
                    DrawnThing thing = things.get(node.entity());
                    return thing != null
                            && !samples.containsKey(node.entity())
                            && (samples.size() < SAMPLES_A_ROUND || !isAt(node, thing) || showsAngle(node, thing));
                })
                .map(LevelNode::entity)
                .toList();
        int count = Math.min(SAMPLES_A_ROUND, open.size());
        return IntStream.range(0, count)
                .mapToObj(i -> open.get((int) ((long) i * open.size() / count)))
                .toList();
    }

    private static boolean isAt(LevelNode node, DrawnThing thing) {
        BoundingRect box = thing.whole().through(thing.space());
        return node.pose() != null
                && box.grown(Math.max(box.width(), box.height()) / 2)
                        .contains(node.world().tx(), node.world().ty());
    }

    /** Whether a turned picture may tell the unit of an angle that is not yet known. */
    private boolean showsAngle(LevelNode node, DrawnThing thing) {
        return samples.size() < MAX_SAMPLES
                && Math.abs(Math.IEEEremainder(thing.degrees(), 180)) > 1
                && slot(node, MappedAspect.ROTATION) == null;
    }

    private static @Nullable AspectField slot(@Nullable LevelNode node, MappedAspect aspect) {
        return node == null || node.mapped() == null
                ? null
                : node.mapped().slots().get(aspect);
    }

    private CompletableFuture<?> sample(List<Long> entities) {
        Map<Long, DrawnThing> before = things();
        return session.details(entities.stream().map(HandleBits::text).toList())
                .thenCompose(details -> pictures.nextThings().thenAccept(after -> {
                    details.forEach(detail -> keep(detail, before, after));
                    inference = PositionInference.of(session.schema().getValue(), List.copyOf(samples.values()));
                    onChange.run();
                }));
    }

    private Map<Long, DrawnThing> things() {
        GamePicture picture = pictures.drawn();
        return picture == null ? Map.of() : picture.things();
    }

    private void keep(EntityDetail detail, Map<Long, DrawnThing> before, Map<Long, DrawnThing> after) {
        long entity = HandleBits.parse(detail.entity());
        DrawnThing first = before.get(entity);
        if (first == null) {
            return;
        }
        DrawnThing last = after.getOrDefault(entity, first);
        LevelNode node = nodeOf(entity);
        samples.put(
                entity,
                new DrawnSample(
                        detail.components(),
                        first.whole(),
                        last.whole(),
                        last.degrees(),
                        node != null && isDeclared(node) && isAt(node, last),
                        !positions.get().bodies().of(entity).isEmpty()));
        if (samples.size() > MAX_SAMPLES) {
            forgetCommonest();
        }
    }

    /** Drops the oldest sample of the commonest set of components, so that no kind of entity is forgotten. */
    private void forgetCommonest() {
        samples.keySet().stream()
                .collect(Collectors.groupingBy(entity -> Objects.requireNonNull(samples.get(entity))
                        .components()
                        .fields()
                        .keySet()))
                .values()
                .stream()
                .max(Comparator.comparingInt(List::size))
                .ifPresent(alike -> samples.remove(alike.get(0)));
    }

    /** Whether a standard component, the project or an actor's own fields place a node. */
    private boolean isDeclared(LevelNode node) {
        AspectField x = slot(node, MappedAspect.X);
        return node.transform() != null
                || (x != null
                        && bindingOf(x) == null
                        && positions.get().mapping().places(x.component()));
    }

    private @Nullable PositionBinding bindingOf(@Nullable AspectField x) {
        return bindings().stream()
                .filter(it -> x != null
                        && it.fields().type().equals(x.component())
                        && it.fields().x().equals(x.path()))
                .findFirst()
                .orElse(null);
    }

    private @Nullable LevelNode nodeOf(long entity) {
        return positions.get().nodes().stream()
                .filter(node -> node.entity() == entity)
                .findFirst()
                .orElse(null);
    }

    /**
     * Asks which fields move, or turn, a drawn entity if that is not known, and returns whether it does. A guess that
     * has a rival is asked about once.
     */
    public boolean asksAbout(long entity, String name, boolean turning) {
        LevelNode node = things().containsKey(entity) ? nodeOf(entity) : null;
        PositionBinding binding = bindingOf(slot(node, MappedAspect.X));
        if (node == null || (binding == null && node.isPlaced())) {
            return false;
        }
        if (binding != null) {
            String type = binding.fields().type();
            boolean unsure = turning
                    ? slot(node, MappedAspect.ROTATION) == null
                    : inference.doubtful().contains(type);
            if (!unsure || answers.contains(binding) || !asked.add(turning ? type + " turning" : type)) {
                return false;
            }
        }
        List<PositionBinding> before = bindings();
        session.reportFailure("Could not read " + name, sample(List.of(entity)).thenRun(() -> {
            // The first reading of such an entity may tell, and then there is nothing to ask.
            if (binding == null
                    && !bindings().equals(before)
                    && inference.doubtful().isEmpty()) {
                session.announce("Found the fields that move " + name + ". Try again");
            } else {
                showQuestion(entity, name);
            }
        }));
        return true;
    }

    /** Asks which fields move an entity that the game draws. */
    public void ask(long entity, String name) {
        session.reportFailure(
                "Could not read " + name, sample(List.of(entity)).thenRun(() -> showQuestion(entity, name)));
    }

    private void showQuestion(long entity, String name) {
        DrawnSample sample = samples.get(entity);
        List<ComponentNumbers> components = sample == null
                ? List.of()
                : ComponentNumbers.of(session.schema().getValue(), List.of(sample)).stream()
                        .filter(it -> it.paths().size() >= 2)
                        .toList();
        Node control = anchor.get();
        if (components.isEmpty()) {
            session.announce(name + " is not drawn, or has no two numbers that could be its position");
        } else if (control != null && (question == null || !question.isShowing())) {
            question = new PositionQuestionPopOver(
                    name, components, List.copyOf(samples.values()), bindings(), this::answer);
            question.open(control);
        }
    }

    /** The newest answer comes first, so it holds for an entity that also has the type of an earlier one. */
    private void answer(PositionBinding binding) {
        List<PositionBinding> all = Stream.concat(
                        Stream.of(binding), answers.stream().filter(it -> !isSameType(it, binding)))
                .toList();
        answers = all;
        onChange.run();
        PositionAnswers file = store;
        if (file != null) {
            session.reportFailure("Could not remember the fields", UiFutures.onUi(disk.submitBlocking(() -> {
                file.write(all);
                return all;
            })));
        }
    }
}
