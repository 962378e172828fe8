package io.github.w3cs.tck.render;

import static org.junit.jupiter.api.Assumptions.abort;

import io.github.w3cs.render.RenderException;
import io.github.w3cs.render.RenderException.Reason;
import io.github.w3cs.render.Renderer;
import io.github.w3cs.render.RendererProvider;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.TestInstance;

/**
 * What every renderer must do. A renderer that cannot run on this machine skips the suite with its reason, unless the
 * environment has {@code CI=true}.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
public abstract class RendererSuite {
    /** Names a Markdown page that is to get this executor's column of the support matrix. */
    private static final @Nullable String MATRIX_PAGE = System.getProperty("w3cs.matrix");

    private final SupportMatrix matrix = new SupportMatrix();
    private @Nullable Renderer shared;

    /** Makes the suite. */
    protected RendererSuite() {}

    /** {@return the executor under test} */
    protected abstract RendererProvider provider();

    /** {@return a new renderer; where there can be none, the calling test is skipped, except in CI} */
    public static Renderer openOrSkip(RendererProvider provider, int width, int height) {
        try {
            return provider.open(width, height);
        } catch (RenderException e) {
            if (e.reason() == Reason.UNAVAILABLE && !"true".equals(System.getenv("CI"))) {
                return abort(String.valueOf(e.getMessage()));
            }
            throw e;
        }
    }

    /** Returns a new renderer of the executor under test, whose frames count for the matrix. */
    final Renderer open(int width, int height) {
        Renderer renderer = openOrSkip(provider(), width, height);
        return MATRIX_PAGE == null ? renderer : matrix.watch(renderer);
    }

    /** One renderer serves most cases, which also shows that its caches never leak one scene into another. */
    final Renderer renderer() {
        if (shared == null) {
            shared = open(Scene.SIZE, Scene.SIZE);
        }
        return shared;
    }

    @AfterAll
    final void closeRenderer() throws IOException {
        if (shared != null) {
            shared.close();
            if (MATRIX_PAGE != null) {
                matrix.write(provider().name(), Path.of(MATRIX_PAGE));
            }
        }
    }

    @Nested
    final class Rasterising extends RasterCases {
        Rasterising() {
            super(RendererSuite.this);
        }
    }

    @Nested
    final class Vertices extends VertexCases {
        Vertices() {
            super(RendererSuite.this);
        }
    }

    @Nested
    final class Output extends OutputCases {
        Output() {
            super(RendererSuite.this);
        }
    }

    @Nested
    final class Fog extends FogCases {
        Fog() {
            super(RendererSuite.this);
        }
    }

    @Nested
    final class Lighting extends LightingCases {
        Lighting() {
            super(RendererSuite.this);
        }
    }

    @Nested
    final class Stages extends StageCases {
        Stages() {
            super(RendererSuite.this);
        }
    }

    @Nested
    final class Sampling extends SamplingCases {
        Sampling() {
            super(RendererSuite.this);
        }
    }

    @Nested
    final class Shaders extends ShaderCases {
        Shaders() {
            super(RendererSuite.this);
        }
    }

    @Nested
    final class Target extends TargetCases {
        Target() {
            super(RendererSuite.this);
        }
    }

    @Nested
    final class Surfaces extends SurfaceCases {
        Surfaces() {
            super(RendererSuite.this);
        }
    }

    @Nested
    final class Copies extends CopyCases {
        Copies() {
            super(RendererSuite.this);
        }
    }

    @Nested
    final class Multisampling extends MultisampleCases {
        Multisampling() {
            super(RendererSuite.this);
        }
    }

    @Nested
    final class Queries extends QueryCases {
        Queries() {
            super(RendererSuite.this);
        }
    }

    @Nested
    final class DepthTextures extends DepthTextureCases {
        DepthTextures() {
            super(RendererSuite.this);
        }
    }

    @Nested
    final class Instances extends InstanceCases {
        Instances() {
            super(RendererSuite.this);
        }
    }

    @Nested
    final class Budget extends BudgetCases {
        Budget() {
            super(RendererSuite.this);
        }
    }

    @Nested
    final class Queue extends QueueCases {
        Queue() {
            super(RendererSuite.this);
        }
    }

    @Nested
    final class Recorded extends RecordedCases {
        Recorded() {
            super(RendererSuite.this);
        }
    }
}
