package dev.espalier.ecs.internal.inspect.service;

import static dev.espalier.ecs.internal.inspect.protocol.InspectionJob.atOnce;

import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.inspect.check.WorldCheckJob;
import dev.espalier.ecs.internal.inspect.debug.WorldDebugger;
import dev.espalier.ecs.internal.inspect.protocol.ArchiveMessages;
import dev.espalier.ecs.internal.inspect.protocol.ArtMessages;
import dev.espalier.ecs.internal.inspect.protocol.DebugMessages;
import dev.espalier.ecs.internal.inspect.protocol.EditMessages;
import dev.espalier.ecs.internal.inspect.protocol.GameMessages;
import dev.espalier.ecs.internal.inspect.protocol.InspectionJob;
import dev.espalier.ecs.internal.inspect.protocol.LoopMessages;
import dev.espalier.ecs.internal.inspect.protocol.MapMessages;
import dev.espalier.ecs.internal.inspect.protocol.MethodEffect;
import dev.espalier.ecs.internal.inspect.protocol.ObjectMessages;
import dev.espalier.ecs.internal.inspect.protocol.OpenRpcDocument;
import dev.espalier.ecs.internal.inspect.protocol.PictureMessages;
import dev.espalier.ecs.internal.inspect.protocol.PrefabMessages;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages;
import dev.espalier.ecs.internal.inspect.protocol.RewindMessages;
import dev.espalier.ecs.internal.inspect.protocol.RpcCall;
import dev.espalier.ecs.internal.inspect.protocol.RpcErrorCode;
import dev.espalier.ecs.internal.inspect.protocol.RpcMethod;
import dev.espalier.ecs.internal.inspect.protocol.ServiceCallException;
import dev.espalier.ecs.internal.inspect.protocol.StreamMessages;
import dev.espalier.ecs.internal.inspect.protocol.TweakMessages;
import dev.espalier.ecs.internal.inspect.protocol.ViewportMessages;
import dev.espalier.ecs.internal.inspect.query.MatchingHandlesJob;
import dev.espalier.ecs.internal.inspect.query.QueryJob;
import dev.espalier.ecs.internal.inspect.reload.LoadedSceneReport;
import dev.espalier.ecs.internal.inspect.reload.SceneSyncJob;
import dev.espalier.ecs.internal.inspect.tweak.TweakSet;
import dev.espalier.ecs.internal.inspect.viewport.SceneIdsJob;
import dev.espalier.ecs.internal.inspect.viewport.TileChunksJob;
import dev.espalier.ecs.internal.inspect.viewport.ViewportJob;
import dev.espalier.ecs.internal.patch.CopiedEntities;
import dev.espalier.ecs.internal.patch.FinalFieldGuard;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Binds the record of each protocol method to its job. {@code rpc.discover} lists the methods in this order. */
public final class RpcMethodTable {
    /** Makes a method's job from its call's record, off the game's thread. */
    record Binding(RpcMethod method, BiFunction<Object, ServiceContext, InspectionJob<?>> factory) {}

    private static final Map<String, Binding> BINDINGS = new LinkedHashMap<>();

    static {
        bind(
                ReadMessages.RpcDiscover.class,
                (call, in) -> atOnce(world -> OpenRpcDocument.of(WorldService.PROTOCOL, methods())));
        bind(ReadMessages.RegistrySchema.class, (call, in) -> atOnce(WorldAccess::schema));
        bind(ReadMessages.WorldInfo.class, (call, in) -> atOnce(world -> OverviewJobs.info(world, in)));
        bind(ReadMessages.WorldPools.class, (call, in) -> atOnce(OverviewJobs::pools));
        bind(ReadMessages.WorldClusters.class, (call, in) -> new ClustersJob());
        bind(ReadMessages.WorldChildren.class, (call, in) -> new ChildrenJob(call));
        bind(ReadMessages.WorldGet.class, (call, in) -> GetEntityJob.one(call.entity()));
        bind(ReadMessages.WorldGetAll.class, (call, in) -> new GetEntityJob(call.entities()));
        bind(
                ReadMessages.WorldIsFinal.class,
                (call, in) -> atOnce(world ->
                        FinalFieldGuard.isFinal(world, call.entity(), call.component(), FieldPath.parse(call.path()))));
        bind(ReadMessages.WorldQuery.class, (call, in) -> QueryJob.of(call));
        bind(ReadMessages.WorldMatches.class, (call, in) -> new MatchingHandlesJob(call.expr(), call.limit()));
        bind(ReadMessages.QueryOrder.class, (call, in) -> QueryJob.order(call));
        bind(ReadMessages.QueryRows.class, (call, in) -> QueryJob.rowsOf(call));
        bind(ReadMessages.WorldCheck.class, (call, in) -> new WorldCheckJob());

        bind(EditMessages.WorldPatch.class, (call, in) -> EditJobs.patch(call));
        bind(EditMessages.WorldPatchAll.class, (call, in) -> new PatchAllJob(call));
        bind(
                EditMessages.WorldCopyCall.class,
                (call, in) -> atOnce(world -> CopiedEntities.copy(world, call.entities())));
        bind(EditMessages.WorldPaste.class, (call, in) -> EditJobs.paste(call));
        bind(EditMessages.WorldInvoke.class, (call, in) -> atOnce(world -> EditorActionInvoker.invoke(world, call)));
        bind(EditMessages.WorldRelink.class, (call, in) -> atOnce(world -> EditJobs.relink(world, call)));

        bind(ArchiveMessages.WorldPack.class, (call, in) -> new PackJob(call));
        bind(ArchiveMessages.WorldGraft.class, (call, in) -> new GraftJob(call));
        bind(ArchiveMessages.WorldScenes.class, (call, in) -> atOnce(LoadedSceneReport::list));
        bind(ArchiveMessages.WorldSync.class, (call, in) -> new SceneSyncJob(call));
        bind(ArchiveMessages.SceneEntries.class, (call, in) -> atOnce(world -> LoadedSceneReport.entries(world, call)));

        bind(LoopMessages.WorldPause.class, LoopJobs::pause);
        bind(LoopMessages.WorldResume.class, (call, in) -> LoopJobs.resume(in));
        bind(LoopMessages.WorldStep.class, LoopJobs.Steps::new);
        bind(LoopMessages.WorldSystems.class, (call, in) -> atOnce(LoopJobs::systems));
        bind(LoopMessages.WorldSwitchSystem.class, LoopJobs::switchSystem);
        bind(LoopMessages.WorldSwitchFeature.class, LoopJobs::switchFeature);
        bind(
                LoopMessages.WorldFeatures.class,
                (call, in) -> atOnce(world -> new LinkedHashMap<>(world.loop().features())));

        bind(ViewportMessages.ViewportFrameCall.class, (call, in) -> new ViewportJob(call));
        bind(ViewportMessages.ViewportIds.class, (call, in) -> new SceneIdsJob(call));
        bind(ViewportMessages.ViewportChunks.class, (call, in) -> new TileChunksJob(call));

        bind(StreamMessages.WorldSubscribe.class, (call, in) -> needsStream());
        bind(StreamMessages.WorldUnsubscribe.class, (call, in) -> needsStream());

        bind(PrefabMessages.PrefabList.class, (call, in) -> atOnce(world -> PrefabCalls.list(world, call)));
        bind(PrefabMessages.PrefabOverrides.class, (call, in) -> atOnce(world -> PrefabCalls.overrides(world, call)));
        bind(PrefabMessages.PrefabRevert.class, (call, in) -> atOnce(world -> PrefabCalls.revert(world, call)));
        bind(PrefabMessages.PrefabDetach.class, (call, in) -> atOnce(world -> PrefabCalls.detach(world, call)));
        bind(PrefabMessages.PrefabExtract.class, (call, in) -> atOnce(world -> PrefabCalls.extract(world, call)));
        bind(PrefabMessages.PrefabRefresh.class, (call, in) -> atOnce(world -> PrefabCalls.refresh(world, call)));
        bind(PrefabMessages.PrefabLinkCall.class, (call, in) -> atOnce(world -> PrefabCalls.link(world, call)));

        bind(DebugMessages.DebugBreak.class, (call, in) -> in.debug().setBreakpoint(call));
        bind(DebugMessages.DebugHits.class, (call, in) -> in.debug().hits(call));
        bind(DebugMessages.DebugClear.class, (call, in) -> in.debug().clear(call));
        bind(DebugMessages.DebugState.class, (call, in) -> in.debug().state());
        bind(
                DebugMessages.DebugStep.class,
                (call, in) -> in.debug().step(call, in.settings().timeoutNanos()));
        bind(DebugMessages.DebugRethrow.class, (call, in) -> in.debug().rethrow());
        bind(DebugMessages.DebugUndo.class, (call, in) -> in.debug().undo());
        bind(DebugMessages.DebugWriters.class, (call, in) -> in.debug().writers(call));
        bind(DebugMessages.DebugPlot.class, (call, in) -> in.debug().plot(call));
        bind(DebugMessages.DebugProfile.class, (call, in) -> in.debug().profile());
        bind(DebugMessages.DebugLog.class, (call, in) -> in.debug().log(call));

        bind(ObjectMessages.ObjectRootsCall.class, (call, in) -> in.objects().roots());
        bind(ObjectMessages.ObjectGet.class, (call, in) -> in.objects().get(call));
        bind(ObjectMessages.ObjectSet.class, (call, in) -> in.objects().set(call));
        bind(ObjectMessages.ObjectCall.class, (call, in) -> in.objects().call(call));
        bind(ObjectMessages.ObjectPages.class, (call, in) -> in.objects().pages(call));
        bind(ObjectMessages.ObjectMethods.class, (call, in) -> in.objects().methods(call));
        bind(ObjectMessages.ObjectSearch.class, (call, in) -> in.objects().search(call));
        bind(ObjectMessages.SystemQueries.class, (call, in) -> in.objects().queries(call));
        bind(
                ObjectMessages.ObjectPlot.class,
                (call, in) -> in.debug()
                        .plot(call.root() + " " + call.path(), in.objects().sampler(call)));
        bind(TweakMessages.WorldTweak.class, (call, in) -> {
            TweakSet.check(call.tweaks());
            return atOnce(world -> in.tweaks()
                    .put(
                            call.name(),
                            call.tweaks(),
                            System.nanoTime() + in.settings().budgetNanos()));
        });
        bind(
                TweakMessages.WorldTweaks.class,
                (call, in) -> atOnce(world -> in.tweaks().status()));
        bindGame(GameMessages.GameScreenshot.class);
        bindGame(GameMessages.GamePixelsCall.class);
        bindGame(GameMessages.GameSpeedCall.class);
        bindGame(GameMessages.CurrentSpeed.class);
        bindGame(PictureMessages.GamePick.class);
        bindGame(PictureMessages.GameFrame.class);
        bindGame(PictureMessages.GameTiles.class);
        bindGame(MapMessages.GameMapsCall.class);
        bindGame(MapMessages.MapSyncCall.class);
        bindGame(ArtMessages.ArtTextures.class);
        bindGame(ArtMessages.ArtList.class);
        bindGame(ArtMessages.ArtPixels.class);
        bind(RewindMessages.RewindStart.class, (call, in) -> in.rewind().start(call));
        bind(RewindMessages.RewindStop.class, (call, in) -> in.rewind().stop(call));
        bind(RewindMessages.RewindState.class, (call, in) -> in.rewind().state());
        bind(RewindMessages.RewindDiff.class, (call, in) -> in.rewind().diff(call));
        bind(RewindMessages.RewindHistory.class, (call, in) -> in.rewind().history(call));
        bind(RewindMessages.RewindSave.class, (call, in) -> in.rewind().save(call));
        bind(RewindMessages.RewindPicture.class, (call, in) -> in.rewind().picture(call));
        bind(RewindMessages.RewindRestore.class, (call, in) -> {
            WorldDebugger debugger = in.debug().debugger();
            return in.rewind().restore(call, debugger::isStepping, debugger::rebase);
        });
    }

    private RpcMethodTable() {}

    private static <R, C extends RpcCall<R>> void bind(
            Class<C> type, BiFunction<C, ServiceContext, InspectionJob<R>> factory) {
        RpcMethod method = RpcMethod.of(type);
        BINDINGS.put(method.name(), new Binding(method, (call, in) -> factory.apply(type.cast(call), in)));
    }

    /** Binds a method that the agent answers. */
    private static void bindGame(Class<? extends RpcCall<?>> type) {
        RpcMethod method = RpcMethod.of(type);
        BINDINGS.put(
                method.name(),
                new Binding(
                        method,
                        (call, in) -> in.game()
                                .forward(type.cast(call).encode(), in.settings().timeoutNanos())));
    }

    public static List<RpcMethod> methods() {
        return BINDINGS.values().stream().map(Binding::method).toList();
    }

    /** What a method does. One that this release does not know is taken to write. */
    public static MethodEffect effectOf(String name) {
        Binding binding = BINDINGS.get(name);
        return binding == null ? MethodEffect.WRITE : binding.method().effect();
    }

    /** The name of each method's {@link MethodEffect}, by method. */
    public static Map<String, String> effects() {
        return methods().stream()
                .collect(Collectors.toUnmodifiableMap(
                        RpcMethod::name, method -> method.effect().name()));
    }

    /** The subscription with whose stream a call's effect is to end, if it names one. Refuses malformed params. */
    public static @Nullable String holderIn(String name, Value params) {
        RpcMethod method = named(name).method();
        if (!method.takesHolder()) {
            return null;
        }
        var unused = method.decodeCall(params, new byte[0]);
        return method.byName(params).get("subscription") instanceof Value.Text id ? id.value() : null;
    }

    static Binding named(String name) {
        Binding binding = BINDINGS.get(name);
        if (binding == null) {
            throw new ServiceCallException(
                    RpcErrorCode.METHOD_NOT_FOUND, "no method is named \"" + name + "\"; rpc.discover lists them all");
        }
        return binding;
    }

    private static <R> InspectionJob<R> needsStream() {
        throw new ServiceCallException(RpcErrorCode.UNSUPPORTED, "subscriptions are opened and closed over HTTP");
    }
}
