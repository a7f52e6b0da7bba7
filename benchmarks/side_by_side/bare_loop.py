"""The least that an eval can do with httpx: read the tasks, ask, compare and count.

Each worker has its own client and all share one TLS context, which is httpx at its fastest.
"""

import asyncio
import csv
import sys
from collections.abc import Iterator

import httpx


async def main(url: str, concurrency: int) -> None:
    tls = httpx.create_ssl_context()

    async def work(rows: Iterator[dict[str, str]]) -> int:
        passes = 0
        async with httpx.AsyncClient(verify=tls, timeout=120) as client:
            for row in rows:
                message = {"role": "user", "content": f"{row['question']} Number only."}
                response = await client.post(
                    f"{url}/chat/completions", json={"model": "sums", "messages": [message]}
                )
                passes += response.json()["choices"][0]["message"]["content"].strip() == row["answer"]
        return passes

    with open("sums.csv", newline="") as file:
        rows = csv.DictReader(file)
        print(sum(await asyncio.gather(*(work(rows) for _ in range(concurrency)))), "passed")


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1], int(sys.argv[2])))
