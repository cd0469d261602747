"""The adjustments that the labs need in Jupyter's server. Installing the course turns them on."""

from typing import Any

from jupyter_server.serverapp import ServerApp
from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection


class PromptConnection(ZMQChannelsWebsocketConnection):
    """Send small messages at once. TCP would hold each back 40 ms: 20 pictures a second at best."""

    def connect(self) -> Any:
        self.websocket_handler.set_nodelay(True)
        return super().connect()


def keep_stills_only(model: dict[str, Any], **_: Any) -> None:
    """Save each lab as its still picture: a saved widget would reopen as "model not found"."""
    if model["type"] == "notebook":
        for cell in model["content"]["cells"]:
            for output in cell.get("outputs", []):
                if "sigmoid_to_spam" in output.get("metadata", {}):
                    output["data"].pop("application/vnd.jupyter.widget-view+json", None)


def _load_jupyter_server_extension(app: ServerApp) -> None:
    app.contents_manager.register_pre_save_hook(keep_stills_only)
    if app.kernel_websocket_connection_class is ZMQChannelsWebsocketConnection:
        app.web_app.settings["kernel_websocket_connection_class"] = PromptConnection


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]
