package dev.espalier.ecs.internal.service;

import static dev.espalier.ecs.internal.service.Effect.CONTROL;
import static dev.espalier.ecs.internal.service.Effect.DESCRIBE;
import static dev.espalier.ecs.internal.service.Effect.READ;
import static dev.espalier.ecs.internal.service.Effect.SNAPSHOT;
import static dev.espalier.ecs.internal.service.Effect.STREAM;
import static dev.espalier.ecs.internal.service.Effect.WRITE;
import static dev.espalier.ecs.internal.service.Param.optional;
import static dev.espalier.ecs.internal.service.Param.required;

import dev.espalier.ecs.internal.archive.GraftJob;
import dev.espalier.ecs.internal.archive.PackJob;
import dev.espalier.ecs.internal.check.CheckJob;
import dev.espalier.ecs.internal.cluster.ClustersJob;
import dev.espalier.ecs.internal.instance.Relink;
import dev.espalier.ecs.internal.job.Job;
import dev.espalier.ecs.internal.query.MatchesJob;
import dev.espalier.ecs.internal.query.QueryJob;
import dev.espalier.ecs.internal.service.Method.Trait;
import dev.espalier.ecs.internal.service.Param.Shape;
import dev.espalier.ecs.internal.sync.Scenes;
import dev.espalier.ecs.internal.sync.SyncJob;
import dev.espalier.ecs.internal.viewport.ChunksJob;
import dev.espalier.ecs.internal.viewport.IdsJob;
import dev.espalier.ecs.internal.viewport.ViewportJob;
import dev.espalier.reflect.value.Value;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The protocol's method table: calls are checked against it, and {@code rpc.discover} is made from it. The order of a
 * method's params is part of the contract, since they may be given by position.
 */
public final class Methods {
    private static final Param ENTITY = required("entity", Shape.TEXT, "A handle, a name path, or \"globals\".");
    private static final Param OFFSET = optional("offset", Shape.COUNT, "How many rows to skip.");
    private static final Param LIMIT = optional("limit", Shape.COUNT, "The most rows to return.");
    private static final Param CONFIRM = optional("confirm", Shape.FLAG, "Goes ahead with what cannot be undone.");
    private static final Param TYPES = optional("types", Shape.TEXTS, "Only these component types; all by default.");
    private static final Param HOLDER =
            optional("subscription", Shape.TEXT, "The pause ends when this subscription's stream does.");

    private static final List<Method> CORE = List.of(
            Method.of("rpc.discover", DESCRIBE, "This API, as OpenRPC.", in -> discover()),
            Method.of("registry.schema", DESCRIBE, "Every type, by full name.", in -> Overview.schema()),
            Method.of("world.info", READ, "The world's state and what it can do.", Overview::info),
            Method.of("world.pools", READ, "Every pool, with its size and memory.", in -> Overview.pools()),
            Method.of(
                    "world.clusters",
                    READ,
                    "Every cluster, with how many of its entities are unloaded.",
                    in -> new ClustersJob()),
            Method.of(
                    "world.children",
                    READ,
                    "A page of an entity's children, or of the roots.",
                    in -> new ChildrenJob(in.params()),
                    optional("entity", Shape.TEXT, "The parent; leave it out for the roots."),
                    OFFSET,
                    LIMIT),
            Method.of("world.get", READ, "One entity in full, or the globals.", in -> GetJob.one(in.params()), ENTITY)
                    .with(Trait.COMPONENTS),
            Method.of(
                            "world.getAll",
                            READ,
                            "Several entities in full, the first 64 from one frame; dead ones are left out.",
                            in -> GetJob.all(in.params()),
                            required("entities", Shape.TEXTS, "Handles or name paths."))
                    .with(Trait.COMPONENTS),
            Method.of(
                            "world.query",
                            READ,
                            "A page of the entities that match query text.",
                            in -> QueryJob.of(in.params()),
                            required("expr", Shape.TEXT, "The query; the empty text matches every entity."),
                            OFFSET,
                            LIMIT,
                            optional("sort", Shape.TEXT, "entity, name, Type or Type.path, after a - for descending."),
                            optional("brief", Shape.FLAG, "Gives huge collections as opaque, as world.getAll does."))
                    .with(Trait.COMPONENTS),
            Method.of(
                    "world.patch",
                    WRITE,
                    "Applies edits, all or none, and returns the edits that undo them.",
                    in -> new PatchJob(in.params()),
                    required("edits", Shape.LIST, "Objects with an op, such as set, put, create or destroy."),
                    CONFIRM),
            Method.of(
                    "world.patchAll",
                    WRITE,
                    "Applies one edit to every match of a query, as one patch.",
                    in -> new PatchAllJob(in.params()),
                    required("expr", Shape.TEXT, "The query."),
                    required("edit", Shape.OBJECT, "An edit without its entity."),
                    CONFIRM),
            Method.of("world.copy", SNAPSHOT, "Keeps copies of entities in the game.", ClipboardJobs::copy)
                    .with(Trait.INTERNAL),
            Method.of("world.paste", WRITE, "Adds what world.copy kept.", ClipboardJobs::paste)
                    .with(Trait.INTERNAL),
            Method.of(
                            MatchesJob.METHOD,
                            READ,
                            "What the viewport highlights.",
                            in -> new MatchesJob(
                                    in.params().get("expr").asText(),
                                    in.params().get("limit").asInt()))
                    .with(Trait.INTERNAL, Trait.DOWNLOAD),
            Method.of(QueryJob.ORDER, READ, "The order of a sorted export.", in -> QueryJob.order(in.params()))
                    .with(Trait.INTERNAL, Trait.DOWNLOAD),
            Method.of(
                            QueryJob.ROWS,
                            READ,
                            "A page of a sorted export.",
                            in -> QueryJob.rowsOf(in.params(), in.upload()))
                    .with(Trait.INTERNAL, Trait.UPLOAD),
            Method.of(
                    "world.invoke",
                    WRITE,
                    "Runs one of a component's editor actions.",
                    in -> Invocation.job(in.params()),
                    ENTITY,
                    required("component", Shape.TEXT, "The component's type."),
                    required("action", Shape.TEXT, "The action's name."),
                    optional("arguments", Shape.LIST, "A value for each of its parameters.")),
            Method.of(
                            "world.pack",
                            SNAPSHOT,
                            "Saves the world, or some of it, as an archive.",
                            in -> PackJob.of(in.params()),
                            optional("format", Shape.TEXT, "pack, the default, or scene."),
                            optional("entities", Shape.TEXTS, "The subtrees to save; the whole world by default."),
                            TYPES,
                            optional("keepOutside", Shape.FLAG, "Keeps references to entities that are left out."),
                            optional(
                                    "target",
                                    Shape.TEXT,
                                    "The URI that the archive will have, to keep its links right."),
                            optional("flatten", Shape.FLAG, "Saves prefab instances as plain entities."))
                    .with(Trait.DOWNLOAD),
            Method.of(
                            "world.graft",
                            WRITE,
                            "Adds an archive, in either encoding, under fresh handles.",
                            in -> GraftJob.of(in.params(), in.upload()),
                            optional("parent", Shape.TEXT, "Where its roots go; among the world's roots by default."),
                            TYPES,
                            optional(
                                    "source",
                                    Shape.TEXT,
                                    "The URI that it came from, which is remembered and never opened."),
                            optional("paste", Shape.FLAG, "Gives the entities new ids, as copies."),
                            optional("keepOutside", Shape.FLAG, "Keeps the references that a pack of this world kept."),
                            optional("lenient", Shape.FLAG, "Warns of values that do not fit, instead of refusing."))
                    .with(Trait.UPLOAD),
            Method.of("world.scenes", READ, "The scenes that the world has loaded.", in -> new SimpleJob(Scenes::list)),
            Method.of(
                            "world.sync",
                            WRITE,
                            "Applies what changed in a scene since it was loaded, to every instance, as one patch.",
                            in -> new SyncJob(in.params(), in.upload()),
                            required("source", Shape.TEXT, "The scene's URI in world.scenes, which is never opened."))
                    .with(Trait.UPLOAD),
            Method.of(
                            "scene.entries",
                            READ,
                            "Where entities are written.",
                            in -> new SimpleJob(world -> Scenes.entries(world, in.params())))
                    .with(Trait.INTERNAL),
            Method.of("world.check", READ, "What the Problems panel lists.", in -> new CheckJob())
                    .with(Trait.INTERNAL),
            Method.of(
                            "world.relink",
                            WRITE,
                            "Makes paths follow a file that has moved.",
                            in -> new SimpleJob(world -> Relink.apply(world, in.params())),
                            required("from", Shape.TEXT, "The old URI of a file or a folder, which is never opened."),
                            required("to", Shape.TEXT, "Its new URI."),
                            optional("scene", Shape.TEXT, "The file of entities that came from none."),
                            optional("images", Shape.OBJECT, "By type, a field whose path starts in the asset folder."),
                            optional("assets", Shape.TEXT, "That folder's URI."))
                    .with(Trait.INTERNAL),
            Method.of("world.pause", CONTROL, "Pauses the game's systems.", LoopJobs::pause, HOLDER)
                    .with(Trait.LIVE),
            Method.of("world.resume", CONTROL, "Ends every pause.", LoopJobs::resume)
                    .with(Trait.LIVE),
            Method.of(
                            "world.step",
                            CONTROL,
                            "Runs some ticks, answers when they have run, and stays paused.",
                            LoopJobs::step,
                            optional("ticks", Shape.COUNT, "How many; 1 by default."),
                            HOLDER)
                    .with(Trait.LIVE),
            Method.of("world.systems", READ, "The systems, in run order.", in -> LoopJobs.systems())
                    .with(Trait.LIVE),
            Method.of(
                            "world.switchSystem",
                            CONTROL,
                            "Switches one system on or off, or chooses whether a pause stops it.",
                            LoopJobs::switchSystem,
                            required("system", Shape.TEXT, "Its name in world.systems."),
                            optional("enabled", Shape.FLAG, "Whether it runs."),
                            optional(
                                    "runsWhilePaused",
                                    Shape.FLAG,
                                    "Whether it keeps running while the world is paused."),
                            LoopJobs.SWITCH_HOLDER)
                    .with(Trait.LIVE),
            Method.of(ViewportJob.METHOD, READ, "What the viewport draws.", in -> ViewportJob.of(in.params()))
                    .with(Trait.INTERNAL, Trait.DOWNLOAD),
            Method.of(IdsJob.METHOD, READ, "The scene ids of entities.", in -> IdsJob.of(in.params()))
                    .with(Trait.INTERNAL),
            Method.of(ChunksJob.METHOD, READ, "The cells that the viewport lacks.", in -> ChunksJob.of(in.params()))
                    .with(Trait.INTERNAL),
            Method.of(
                    "world.subscribe",
                    STREAM,
                    "Answers with server-sent events: a reading method's result, now and whenever it changes.",
                    Methods::needsStream,
                    optional("method", Shape.TEXT, "The method to follow; with none, the stream only stays open."),
                    optional("params", Shape.OBJECT, "That method's params.")),
            Method.of(
                    "world.unsubscribe",
                    STREAM,
                    "Ends a subscription's stream.",
                    Methods::needsStream,
                    required("subscription", Shape.TEXT, "The id from the stream's first event.")));

    private static final List<Method> ALL = Stream.of(CORE, PrefabMethods.ALL, DebugMethods.ALL, RewindMethods.ALL)
            .flatMap(List::stream)
            .toList();

    private static final Map<String, Method> BY_NAME =
            ALL.stream().collect(Collectors.toUnmodifiableMap(Method::name, method -> method));

    private Methods() {}

    /** What a method does. One that this release does not know is taken to write. */
    public static Effect effectOf(String name) {
        Method method = BY_NAME.get(name);
        return method == null ? WRITE : method.effect();
    }

    /** Whether a method starts something that can end with a subscription's stream. */
    public static boolean takesHolder(String name) {
        Method method = BY_NAME.get(name);
        return method != null
                && method.effect() == CONTROL
                && method.params().stream().anyMatch(param -> param.name().equals(HOLDER.name()));
    }

    /** Checks a method's params, and returns them by name. */
    public static Value.Struct check(String name, Value params) {
        return named(name).check(params);
    }

    /** The name of each method's {@link Effect}, by method. */
    public static Map<String, String> effects() {
        return ALL.stream()
                .collect(Collectors.toUnmodifiableMap(
                        Method::name, method -> method.effect().name()));
    }

    static Method named(String name) {
        Method method = BY_NAME.get(name);
        if (method == null) {
            throw new Failure(
                    ErrorCode.METHOD_NOT_FOUND, "no method is named \"" + name + "\"; rpc.discover lists them all");
        }
        return method;
    }

    private static Job discover() {
        return new SimpleJob(world -> OpenRpc.document(ALL));
    }

    private static Job needsStream(Method.Input in) {
        throw new Failure(ErrorCode.UNSUPPORTED, "subscriptions are opened and closed over HTTP");
    }
}
