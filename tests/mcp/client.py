"""Runs a server with the official client, makes the calls on standard input, and prints all that came back as JSON."""

import asyncio
import json
import os
import sys

from mcp import Client, StdioServerParameters


async def main() -> None:
    program, *arguments = sys.argv[1:]
    server = StdioServerParameters(command=program, args=arguments, env={"KUBECONFIG": os.environ["KUBECONFIG"]})
    async with Client(server) as client:
        tools = (await client.list_tools()).tools
        results = [await client.call_tool(name, asked) for name, asked in json.load(sys.stdin)]
    said = {
        "tools": [tool.model_dump(mode="json", by_alias=True) for tool in tools],
        "results": [result.model_dump(mode="json", by_alias=True) for result in results],
    }
    print(json.dumps(said))


asyncio.run(main())
